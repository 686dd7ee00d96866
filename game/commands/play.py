"""`globalrail play`: the game, in a window."""

import gc

import click

from game.commands._options import setup_options
from game.play.setup import Setup


@click.command("play")
@setup_options
def command(setup: Setup) -> None:
    """Open the game: at the start screen, or with a SETUP straight in the cab."""
    gc.disable()  # through the imports too; `open_window` starts it again
    from game.commands._window import open_window
    from game.ui.faults import rescue

    loop = open_window(setup)
    loop.shell.game.pause_if_resumed()
    try:
        loop.run()
    except KeyboardInterrupt:
        loop.shell.quit()
    except Exception as error:
        raise click.ClickException(rescue(loop.shell, error)) from error
    loop.shell.close()
