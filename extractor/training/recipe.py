"""What a training run is made of, read from a TOML file."""

import tomllib
from pathlib import Path

from pydantic import BaseModel, ConfigDict, Field, PositiveFloat, PositiveInt, ValidationError

from extractor.types import ExtractorError

SHIPPED_RECIPE = Path(__file__).with_name("recipe.toml")


class Stage(BaseModel):
    """How one network is trained."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    encoder: str
    layers: PositiveInt
    # The exported network answers in the manner of the first corpus.
    corpora: tuple[str, ...] = Field(min_length=1)
    # One entry an epoch: the share of the other corpora's sentences that joins the first's.
    shares: tuple[float, ...] = Field(min_length=1)
    batch_size: PositiveInt
    encoder_rate: PositiveFloat
    head_rate: PositiveFloat
    seed: int


class Recipe(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    tagger: Stage
    events: Stage


def read_recipe(path: Path) -> Recipe:
    try:
        return Recipe.model_validate(tomllib.loads(path.read_text(encoding="utf-8-sig")))
    except ValidationError as error:
        fault = error.errors()[0]
        place = ".".join(map(str, fault["loc"]))
        raise ExtractorError(f"{path}: {place}: {fault['msg']}") from error
    except ValueError as error:
        raise ExtractorError(f"{path} is not a TOML file: {error}") from error
