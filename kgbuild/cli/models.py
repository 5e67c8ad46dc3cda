"""Commands that make and measure models."""

from enum import StrEnum
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from kgbuild.cli.console import progress_bars, say, show
from kgbuild.cli.options import FormatOption, ModelOption, WorkersOption, model_folder
from kgbuild.errors import KgError
from kgbuild.views.tables import Format


class Part(StrEnum):
    TAGGER = "tagger"
    EVENTS = "events"


def train(
    corpora: Annotated[
        Path, typer.Argument(exists=True, file_okay=False, help="A folder of the public corpora.")
    ],
    out: Annotated[Path, typer.Option(help="The model folder to write.")] = Path("runs/model"),
    checkpoints: Annotated[Path, typer.Option(metavar="DIR")] = Path("runs/checkpoints"),
    recipe: Annotated[
        Path | None, typer.Option(metavar="FILE", help="[default: the shipped model's]")
    ] = None,
    only: Annotated[
        Part | None, typer.Option(help="Train one part; the two can run side by side.")
    ] = None,
) -> None:
    """Train the extractor; run it again to resume."""
    if not all(map(find_spec, ("torch", "transformers", "onnx"))):
        raise KgError('training needs the `train` extra; in the checkout: pip install ".[train]"')
    from extractor.training.recipe import SHIPPED_RECIPE, read_recipe
    from extractor.training.run import train_events, train_tagger

    stages = read_recipe(recipe or SHIPPED_RECIPE)
    jobs = {Part.TAGGER: (train_tagger, stages.tagger), Part.EVENTS: (train_events, stages.events)}
    with progress_bars() as progress:
        for part in [only] if only else Part:
            run, stage = jobs[part]
            run(stage, corpora, out, checkpoints, partial(progress.update, f"Training {part}"))
    say(f"Wrote {out}")


def evaluate(
    gold: Annotated[
        Path, typer.Argument(exists=True, file_okay=False, help="A folder of .txt, .a1 and .a2.")
    ],
    answers: Annotated[
        Path | None,
        typer.Option(
            exists=True, file_okay=False, help="Score these .a2 files in place of the model."
        ),
    ] = None,
    model: ModelOption = "default",
    workers: WorkersOption = None,
    form: FormatOption = Format.TABLE,
) -> None:
    """Score events as in BioNLP 2011 GENIA Task 1.

    The proteins are given, and matching is approximate in span and recursion.
    """
    from extractor.scoring import score_folder
    from kgbuild.extracting import extract
    from kgbuild.views.scores import score_rows

    with TemporaryDirectory() as scratch:
        if answers is None:
            answers = Path(scratch)
            with progress_bars() as progress:
                extract(
                    sorted(gold.glob("*.txt")),
                    answers,
                    genia=True,
                    given_entities=True,
                    model=model_folder(model),
                    workers=workers,
                    progress=progress,
                )
        show(score_rows(score_folder(gold, answers)), form)
