"""`globalrail play`: the game, in a window."""

import click

from game.commands._options import setup_options
from game.setup import Setup


@click.command("play")
@setup_options
def command(setup: Setup) -> None:
    """Open the game: at the start screen, or with a SETUP straight in the cab."""
    from game.shell.faults import rescue
    from game.shell.opening import open_window

    loop = open_window(setup)
    try:
        loop.run()
    except KeyboardInterrupt:
        loop.shell.quit()
    except Exception as error:
        raise click.ClickException(rescue(loop.shell, error)) from error
    loop.shell.close()
