"""A training run from corpora to a model folder."""

from pathlib import Path
from tempfile import TemporaryDirectory

import torch
import transformers
from tokenizers import Tokenizer

from extractor.encoding import Vocabulary
from extractor.training.corpora import Corpora, Labelled
from extractor.training.examples import (
    count_triggers,
    event_examples,
    learn_names,
    tag_examples,
    trigger_classes,
)
from extractor.training.export import export_events, export_tagger
from extractor.training.loop import Report, fit
from extractor.training.recipe import Stage
from extractor.training.tasks import EventTask, TaggerTask
from extractor.types import ExtractorError


def train_tagger(stage: Stage, corpora: Path, out: Path, checkpoints: Path, report: Report) -> None:
    tokenizer, documents = _prepare(stage, corpora, checkpoints)
    vocabulary = Vocabulary(tokenizer)
    examples = [e for n, document in documents for e in tag_examples(document, n, vocabulary)]
    task = TaggerTask(stage, vocabulary)
    fit(task, examples, stage, checkpoints / "tagger.pt", report)
    export_tagger(task, tokenizer, learn_names(d for _, d in documents), out / "tagger")


def train_events(stage: Stage, corpora: Path, out: Path, checkpoints: Path, report: Report) -> None:
    tokenizer, documents = _prepare(stage, corpora, checkpoints)
    vocabulary = Vocabulary(tokenizer)
    counts = count_triggers(document for _, document in documents)
    examples = [e for n, d in documents for e in event_examples(d, n, vocabulary, counts)]
    task = EventTask(stage, vocabulary, trigger_classes(examples))
    fit(task, examples, stage, checkpoints / "events.pt", report)
    export_events(task, tokenizer, out / "events")


def _prepare(
    stage: Stage, root: Path, checkpoints: Path
) -> tuple[Tokenizer, list[tuple[int, Labelled]]]:
    """The tokenizer, and each training document with its corpus's number. No article repeats."""
    torch.set_num_threads(1)  # more are far slower as soon as anything else runs
    torch.manual_seed(stage.seed)
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    documents = []
    with TemporaryDirectory() as scratch:
        corpora = Corpora(root, Path(scratch))
        taken = corpora.benchmark_articles()
        for number, name in enumerate(stage.corpora):
            fresh = [d for d in corpora.read(name, "train") if d.article not in taken]
            documents += [(number, document) for document in fresh]
            taken |= {document.article for document in fresh}
    checkpoints.mkdir(parents=True, exist_ok=True)
    try:
        tokenizer = transformers.AutoTokenizer.from_pretrained(stage.encoder)
    except (OSError, ValueError) as error:
        raise ExtractorError(
            f"the encoder {stage.encoder} is no model folder, and could not be downloaded: {error}"
        ) from error
    return tokenizer.backend_tokenizer, documents
