"""What the player is told: toasts, errors, and problems in the window's own files."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from imgui_bundle import ImVec4

from components.problems import ContentError, Problem
from game.ui import theme
from game.ui.dialogs import Message
from game.ui.faults import rescue
from game.ui.toasts import Toasts

if TYPE_CHECKING:
    from game.ui.shell import Shell

MOST_PROBLEMS_SHOWN = 12


class Messages:
    def __init__(self, shell: "Shell") -> None:
        self.shell, self.toasts = shell, Toasts()
        self.problems: dict[str, tuple[Problem, ...]] = {}  # by their source

    def toast(self, text: str, colour: ImVec4 = theme.INFO, topic: str = "") -> None:
        """It replaces any other on its `topic`."""
        self.toasts.add(self.shell.units.reworded(text), colour, topic)

    def show_error(self, error: Exception | str, title: str = "That did not work") -> None:
        lines = str(error).split("\n")
        if len(lines) > MOST_PROBLEMS_SHOWN:
            lines[MOST_PROBLEMS_SHOWN:] = [f"and {len(lines) - MOST_PROBLEMS_SHOWN} more"]
        self.shell.open(Message(self.shell, title, "\n".join(lines)))

    def attempt(self, call: Callable[..., Any], *arguments: Any) -> bool:
        """Calls it, and tells the player if it fails. Nothing that it raises stops the game."""
        try:
            call(*arguments)
        except ContentError as error:
            self.show_error(error)
        except Exception as error:
            self.fault(error)
        else:
            return True
        return False

    def fault(self, error: Exception) -> None:
        self.shell.open(Message(self.shell, "Something went wrong", rescue(self.shell, error)))
