"""Results to standard output; progress and notes to standard error."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from kgbuild.progress import Progress
from kgbuild.views.tables import Format, Rows, format_rows, printable

if TYPE_CHECKING:
    import rich.progress

_LONG_JOB = 100


def say(message: str) -> None:
    print(printable(message), file=sys.stderr)


def show(rows: Rows, form: Format) -> None:
    sys.stdout.write(format_rows(rows, form))
    sys.stdout.flush()  # here, where a closed pipe ends the command quietly


class _Bars(Progress):
    def __init__(self, bars: "rich.progress.Progress") -> None:
        self._bars = bars
        self._tasks: dict[str, rich.progress.TaskID] = {}
        self._tenths: dict[str, int] = {}

    def update(self, stage: str, done: int, total: int | None) -> None:
        if stage not in self._tasks:
            for task in self._bars.tasks:  # the stage before is over
                self._bars.update(task.id, total=task.completed)
            self._tasks[stage] = self._bars.add_task(stage, total=total, completed=done)
        self._bars.update(self._tasks[stage], completed=done, total=total)
        # A log file gets a line at every tenth in place of a bar.
        tenth = 10 * done // total if total and total >= _LONG_JOB else 0
        if self._bars.disable and tenth > self._tenths.get(stage, 0):
            self._tenths[stage] = tenth
            say(f"{stage}: {done}/{total}")

    def note(self, message: str) -> None:
        say(message)


@contextmanager
def progress_bars() -> Iterator[Progress]:
    from rich import progress
    from rich.console import Console

    console = Console(stderr=True)
    with progress.Progress(
        progress.TextColumn("{task.description}"),
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeRemainingColumn(elapsed_when_finished=True),
        console=console,
        disable=not console.is_terminal,
        refresh_per_second=4,
    ) as bars:
        yield _Bars(bars)
