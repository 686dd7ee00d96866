"""The File menu."""

from game.shell.shell import Shell


def install(shell: Shell) -> None:
    shell.menu("File/Quit", shell.quit, key="ctrl+q", anywhere=True, group=9)
