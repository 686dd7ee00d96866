"""Shunting in the window: its panel, and the keys that need none."""

from game.shell.shell import Shell


def install(shell: Shell) -> None:
    def toggle() -> None:
        from game.screens.shunting.panel import ShuntingPanel

        shell.toggle(ShuntingPanel)

    options = {"enabled": shell.has_game, "group": 5}
    shell.menu("Drive/Shunting", toggle, key="f9", **options)
    shell.menu("Drive/Throw Points Ahead", lambda: shell.do("throw points"), key="g", **options)
    shell.menu("Drive/Change Ends", lambda: shell.do("change ends"), **options)
