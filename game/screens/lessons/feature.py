"""What the lessons feature adds to the window."""

from game.shell.shell import Shell


def install(shell: Shell) -> None:
    pass
