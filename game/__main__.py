"""`python -m game` is the `globalrail` command."""

from game.cli import main

main()
