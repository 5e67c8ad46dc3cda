"""The entry point: the commands, and errors as one line."""

import io
import os
import signal
import sys
import threading

import typer

from extractor.types import ExtractorError
from kgbuild.cli import building, models, questions
from kgbuild.cli.console import say
from kgbuild.errors import KgError

app = typer.Typer(
    help="Turn biomedical papers into a pathway knowledge graph. Start with `kg demo`.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,  # rich would double the start-up time
    pretty_exceptions_enable=False,  # it prints local variables, and one may be a password
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (
    building.demo,
    building.load,
    building.extract,
    questions.ground,
    questions.query,
    questions.cypher,
    questions.pathway,
    questions.stats,
    models.train,
    models.evaluate,
):
    app.command()(command)


def _is_not_text(argument: str) -> bool:
    return "\ufffd" in os.fsencode(argument).decode(errors="replace")


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    if any(_is_not_text(argument) for argument in sys.argv[1:]):
        sys.exit("Error: an argument is not UTF-8 text; rename the file, or retype it")
    if sys.stdout is None:
        sys.exit("Error: standard output is closed")
    interrupted = threading.Event()

    def interrupt(*_: object) -> None:
        interrupted.set()
        raise KeyboardInterrupt

    signal.signal(signal.SIGINT, interrupt)
    try:
        app(prog_name="kg")
    except (KgError, ExtractorError) as error:
        say(f"Error: {error}")
        sys.exit(1)
    except ImportError:
        if not interrupted.is_set():
            raise
        sys.exit(130)  # compiled modules turn a Ctrl-C during their import into this
    except OSError as error:
        say(f"Error: {error.filename}: {error.strerror}" if error.filename else f"Error: {error}")
        sys.exit(1)
