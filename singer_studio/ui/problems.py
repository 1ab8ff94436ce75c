"""The one way by which failures reach the user, from any thread."""

import traceback
from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QObject, Signal

from singer_studio.errors import CancelledError, SingerStudioError

Remedy = tuple[str, Callable[[], object]]
"""A button's text, and what it does."""


@dataclass(frozen=True)
class Problem:
    """A newer problem with the same `topic` replaces the older one."""

    topic: str
    message: str
    remedies: tuple[Remedy, ...] = ()
    details: str = ""


class _Channel(QObject):
    reported = Signal(Problem)
    resolved = Signal(str)


channel = _Channel()


def report(
    problem: BaseException | str, *remedies: Remedy, topic: str = "", details: str = ""
) -> None:
    """Show `problem` in the window. What the user cancelled is no problem."""
    if isinstance(problem, CancelledError):
        return
    if isinstance(problem, BaseException) and not isinstance(problem, SingerStudioError):
        details = "".join(traceback.format_exception(problem))
    message = describe(problem)
    channel.reported.emit(Problem(topic or message, message, remedies, details))


def resolve(topic: str) -> None:
    """Take down what was reported under `topic`, if anything was."""
    channel.resolved.emit(topic)


def describe(problem: BaseException | str) -> str:
    if isinstance(problem, str | SingerStudioError):
        return str(problem)
    return f"A fault in Singer Studio stopped that: {type(problem).__name__}: {problem}"
