"""The two things to learn, each a set of networks whose forward pass gives a batch's loss."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from extractor.candidates import Node, Role, group_rows, link_rows, possible_links
from extractor.decoding import Tag
from extractor.encoding import SYMBOL_SHAPES, Ints, Vocabulary
from extractor.training.examples import EventExample, Example, TagExample
from extractor.training.networks import GroupClassifier, LinkClassifier, WordClassifier
from extractor.training.recipe import Stage
from extractor.types import EventType

_IGNORED = -100
_NEAR_MISS = 0.1
_MOST_NEAR_MISSES = 3
_SWAPPED_PIECES = 0.12


def _inputs(vocabulary: Vocabulary, batch: Sequence[Example]) -> dict[str, Tensor]:
    arrays = vocabulary.arrays([example.window for example in batch])
    corpus = torch.tensor([example.corpus for example in batch])
    return {name: torch.from_numpy(array) for name, array in arrays.items()} | {"corpus": corpus}


def _word_loss(scores: Tensor, answers: Sequence[Sequence[int]]) -> Tensor:
    padded = [[*row, *[_IGNORED] * (scores.size(1) - len(row))] for row in answers]
    return cross_entropy(scores.flatten(0, 1), torch.tensor(padded).flatten(), reduction="sum")


def _stacked(rows: Sequence[Ints], words_a_row: int) -> Tensor:
    """The sentences' rows as one array, with positions counted through the flattened batch."""
    for n, part in enumerate(rows):
        part[..., :2] += n * words_a_row
    return torch.from_numpy(np.concatenate(rows))


class TaggerTask(nn.Module):
    def __init__(self, stage: Stage, vocabulary: Vocabulary) -> None:
        super().__init__()
        self.vocabulary = vocabulary
        self.words = WordClassifier(stage.encoder, stage.layers, len(Tag), len(stage.corpora))

    def forward(self, batch: Sequence[TagExample]) -> Tensor:
        inputs = _inputs(self.vocabulary, batch)
        # Symbols such as BAD and CHOP read as ordinary words to an uncased encoder. Putting random
        # pieces in capitalised words teaches it to go by their shape and context as well.
        pieces = inputs["pieces"]
        capitalised = torch.isin(inputs["shapes"], torch.tensor(SYMBOL_SHAPES))
        swapped = capitalised & (torch.rand(pieces.shape) < _SWAPPED_PIECES)
        others = torch.randint_like(pieces, self.words.encoder.config.vocab_size)
        _, scores = self.words(**inputs | {"pieces": pieces.where(~swapped, others)})
        return _word_loss(scores, [example.tags for example in batch]) / len(batch)


class EventTask(nn.Module):
    def __init__(
        self, stage: Stage, vocabulary: Vocabulary, classes: Sequence[tuple[EventType, ...]]
    ) -> None:
        super().__init__()
        self.vocabulary, self.classes = vocabulary, classes
        self.words = WordClassifier(stage.encoder, stage.layers, len(classes), len(stage.corpora))
        self.links = LinkClassifier(self.words.width)
        self.groups = GroupClassifier(self.words.width)

    def forward(self, batch: Sequence[EventExample]) -> Tensor:
        states, scores = self.words(**_inputs(self.vocabulary, batch))
        flat, length = states.flatten(0, 1), states.size(1)
        loss = _word_loss(scores, [self._word_classes(example) for example in batch])

        links = [
            possible_links(example.window, self._triggers(example, guesses))
            for example, guesses in zip(batch, scores.detach().softmax(-1), strict=True)
        ]
        asked = list(zip(batch, links, strict=True))
        if roles := [e.roles.get(link, Role.NONE) for e, own in asked for link in own]:
            rows = _stacked([link_rows(e.window, own) for e, own in asked], length)
            loss += cross_entropy(self.links(flat, rows), torch.tensor(roles), reduction="sum")

        if answers := [answer for example in batch for answer in example.groups.values()]:
            rows = _stacked([group_rows(e.window, e.groups) for e in batch], length)
            wanted = torch.tensor(answers).float()
            # Only a stated event can be negated or speculated.
            weight = torch.cat([torch.ones_like(wanted[:, :1]), wanted[:, :1].expand(-1, 2)], 1)
            loss += binary_cross_entropy_with_logits(
                self.groups(flat, rows), wanted, weight, reduction="sum"
            )
        return loss / len(batch)

    def _word_classes(self, example: EventExample) -> list[int]:
        answers = [0] * len(example.window)
        for word, types in example.types_by_word().items():
            answers[word] = self.classes.index(types if types in self.classes else types[:1])
        return answers

    def _triggers(self, example: EventExample, guesses: Tensor) -> list[Node]:
        """The right triggers, and wrong ones that the links must learn to leave unattached."""
        chances, classes = guesses[: len(example.window), 1:].max(-1)
        taken = {node.word for node in example.triggers}
        words = [
            n
            for n in chances.argsort(descending=True).tolist()
            if chances[n] > _NEAR_MISS and n not in taken and not example.window[n].is_protein
        ]
        misses = [
            Node(n, kind)
            for n in words[:_MOST_NEAR_MISSES]
            for kind in self.classes[1 + int(classes[n])]
        ]
        return [*example.triggers, *misses]
