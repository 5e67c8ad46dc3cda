"""Trained networks as quantised ONNX files."""

import hashlib
import json
import logging
import warnings
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from tokenizers import Tokenizer
from torch import Tensor, nn

from extractor.candidates import LINK_FEATURES
from extractor.engine import MODEL_FORMAT
from extractor.training.networks import WordClassifier
from extractor.training.tasks import EventTask, TaggerTask


class _WordProbabilities(nn.Module):
    def __init__(self, words: WordClassifier) -> None:
        super().__init__()
        self.words = words

    def forward(self, *inputs: Tensor) -> tuple[Tensor, Tensor]:
        first_corpus = torch.zeros_like(inputs[0][:, 0])
        states, scores = self.words(*inputs, first_corpus)
        return states, scores.softmax(-1)


class _Probabilities(nn.Module):
    def __init__(self, classifier: nn.Module, activation: nn.Module) -> None:
        super().__init__()
        self.classifier, self.activation = classifier, activation

    def forward(self, states: Tensor, rows: Tensor) -> Tensor:
        probabilities: Tensor = self.activation(self.classifier(states, rows))
        return probabilities


def export_tagger(
    task: TaggerTask, tokenizer: Tokenizer, names: Mapping[str, float], folder: Path
) -> None:
    _export_words(task, tokenizer, folder)
    _describe(folder, {"names": names})


def export_events(task: EventTask, tokenizer: Tokenizer, folder: Path) -> None:
    _export_words(task, tokenizer, folder)
    states, row = torch.zeros(5, task.words.width), 2 + len(LINK_FEATURES)
    for name, head, shape in (
        ("links", _Probabilities(task.links, nn.Softmax(-1)), (4, row)),
        ("groups", _Probabilities(task.groups, nn.Sigmoid()), (4, 3, row)),
    ):
        inputs = {"states": states, "rows": torch.zeros(shape, dtype=torch.int64)}
        _export(head, inputs, ["probabilities"], 1, folder / f"{name}.onnx")
    _describe(folder, {"classes": task.classes})


def _export_words(task: TaggerTask | EventTask, tokenizer: Tokenizer, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    tokenizer.save(str(folder / "tokenizer.json"), pretty=False)
    arrays = task.vocabulary.arrays(list(task.vocabulary.windows("Any words. Of two lengths.")))
    inputs = {name: torch.from_numpy(array) for name, array in arrays.items()}
    outputs = ["states", "probabilities"]
    _export(_WordProbabilities(task.words), inputs, outputs, 2, folder / "words.onnx")


def _export(
    module: nn.Module, inputs: Mapping[str, Tensor], outputs: list[str], free_axes: int, path: Path
) -> None:
    axes = {name: {n: f"{name}_{n}" for n in range(free_axes)} for name in [*inputs, *outputs]}
    with TemporaryDirectory() as scratch, warnings.catch_warnings(action="ignore"):
        exact = Path(scratch, "exact.onnx")
        torch.onnx.export(
            module.eval(),
            tuple(inputs.values()),
            exact,
            input_names=list(inputs),
            output_names=outputs,
            dynamic_axes=axes,
            opset_version=17,
            dynamo=False,  # the newer exporter fixes an LSTM's length
        )
        logging.disable(logging.WARNING)
        try:
            # Seven-bit weights cannot saturate on processors without VNNI.
            quantize_dynamic(
                exact, path, per_channel=True, reduce_range=True, weight_type=QuantType.QInt8
            )
        finally:
            logging.disable(logging.NOTSET)


def _describe(folder: Path, settings: Mapping[str, object]) -> None:
    digest = hashlib.sha256(json.dumps(settings).encode())
    for path in sorted(folder.glob("*.onnx")):
        digest.update(path.read_bytes())
    description = {"format": MODEL_FORMAT, "digest": digest.hexdigest()[:8], **settings}
    (folder / "model.json").write_text(json.dumps(description) + "\n", encoding="utf-8")
