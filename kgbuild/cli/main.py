"""The entry point: the commands, and errors as one line."""

import io
import sys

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


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    try:
        app(prog_name="kg")
    except (KgError, ExtractorError) as error:
        say(f"Error: {error}")
        sys.exit(1)
    except OSError as error:
        say(f"Error: {error.filename}: {error.strerror}" if error.filename else f"Error: {error}")
        sys.exit(1)
