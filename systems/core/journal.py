"""Telling the player things: events in the game, and faults in its files."""

from components.problems import Problem, Problems
from components.world import Clock, Journal, Notice
from systems.core.app import emit
from systems.core.content import content_key
from systems.core.entities import resource

KEPT_NOTICES = 2000


def notify(kind: str, text: str, train: int = 0, km: float = 0.0) -> None:
    """Adds to the journal, which the cab and `run --json` show, and emits the `Notice`."""
    notice = Notice(kind, text, resource(Clock).time_s, train, km)
    journal = resource(Journal)
    journal.notices.append(notice)
    journal.count += 1
    del journal.notices[:-KEPT_NOTICES]
    emit(notice)


def report(source: str, *problems: Problem) -> None:
    """Shows a file's faults until it is reported again without any."""
    by_source = resource(Problems).by_source
    if problems:
        by_source[content_key(source)] = problems
    else:
        by_source.pop(content_key(source), None)
