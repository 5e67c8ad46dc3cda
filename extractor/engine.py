"""The default engine: quantised networks on ONNX Runtime, one thread to an instance."""

import json
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any

import onnxruntime
from tokenizers import Tokenizer

from extractor.decoding import decode_events, decode_mentions, decode_triggers
from extractor.encoding import Floats, Ints, Vocabulary, Window, piece_count
from extractor.symbols import with_known_names
from extractor.types import Annotation, Event, EventType, ExtractorError, Span

MODEL_FORMAT = 1
SHIPPED_MODEL = Path(__file__).with_name("weights")

_BATCH_PIECES = 512
_MOST_PADDING = 1.25


def model_name(folder: Path) -> str:
    """A name that changes whenever the weights do."""
    return "onnx-" + "-".join(_description(folder / p)["digest"] for p in ("tagger", "events"))


class Extractor:
    def __init__(self, folder: Path = SHIPPED_MODEL) -> None:
        self.name = model_name(folder)
        self._tagger = _WordNetwork(folder / "tagger")
        self._triggers = _WordNetwork(folder / "events")
        self._links = _session(folder / "events" / "links.onnx")
        self._groups = _session(folder / "events" / "groups.onnx")
        self._names: dict[str, float] = _description(folder / "tagger")["names"]
        classes = _description(folder / "events")["classes"]
        self._classes = [[EventType(name) for name in names] for names in classes]

    def find_mentions(self, text: str) -> dict[Span, float]:
        mentions: dict[Span, float] = {}
        for window, _, tags in self._tagger.read(self._tagger.vocabulary.windows(text)):
            mentions |= decode_mentions(text, window, tags)
        return with_known_names(text, mentions, self._names)

    def find_events(self, text: str, mentions: Mapping[Span, float]) -> Annotation:
        windows = self._triggers.vocabulary.windows(text, mentions)
        with_protein = (window for window in windows if any(word.is_protein for word in window))
        events: list[tuple[Span, Event]] = []
        for window, states, probabilities in self._triggers.read(with_protein):
            found = decode_events(
                window,
                decode_triggers(window, probabilities, self._classes),
                partial(_score, self._links, states),
                partial(_score, self._groups, states),
            )
            events += [(window[0].span, event) for event in found]
        events.sort(key=lambda placed: placed[0])
        return Annotation(mentions, tuple(event for _, event in events))


class _WordNetwork:
    def __init__(self, folder: Path) -> None:
        self._session = _session(folder / "words.onnx")
        try:
            self.vocabulary = Vocabulary(Tokenizer.from_file(str(folder / "tokenizer.json")))
        except Exception as error:  # tokenizers raises nothing narrower
            raise ExtractorError(f"{folder / 'tokenizer.json'} is unreadable: {error}") from error

    def read(self, windows: Iterable[Window]) -> Iterator[tuple[Window, Floats, Floats]]:
        """Each window with its words' states and class probabilities, shortest first.

        Quantisation takes its scale from the batch, so a batch never spans documents.
        """
        for batch in _batches(windows):
            states, probabilities = self._session.run(None, self.vocabulary.arrays(batch))
            for n, window in enumerate(batch):
                yield window, states[n, : len(window)], probabilities[n, : len(window)]


def _batches(windows: Iterable[Window]) -> Iterator[list[Window]]:
    batch: list[Window] = []
    for window in sorted(windows, key=piece_count):
        size = piece_count(window)
        if batch and (
            size * (len(batch) + 1) > _BATCH_PIECES or size > _MOST_PADDING * piece_count(batch[0])
        ):
            yield batch
            batch = []
        batch.append(window)
    if batch:
        yield batch


def _score(session: onnxruntime.InferenceSession, states: Floats, rows: Ints) -> Floats:
    probabilities: Floats = session.run(None, {"states": states, "rows": rows})[0]
    return probabilities


def _session(path: Path) -> onnxruntime.InferenceSession:
    onnxruntime.disable_telemetry_events()  # on Windows, this is the switch
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = 3
    try:
        return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
    except Exception as error:  # ONNX Runtime's errors share no narrower base
        raise ExtractorError(f"{path} is not a usable network: {error}") from error


def _description(folder: Path) -> dict[str, Any]:
    path = folder / "model.json"
    try:
        description: dict[str, Any] = json.loads(path.read_bytes())
        version, _ = description["format"], description["digest"]
    except (OSError, ValueError, LookupError, TypeError) as error:
        raise ExtractorError(
            f"{folder.parent} is not a model made by `kg train`: cannot read {path}"
        ) from error
    if version != MODEL_FORMAT:
        raise ExtractorError(f"{path} has format {version}; this kg reads format {MODEL_FORMAT}")
    return description
