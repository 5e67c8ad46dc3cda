"""The networks: a word classifier, used as tagger and as trigger finder, and the argument heads."""

import torch
from torch import Tensor, nn
from transformers import AutoModel

from extractor.candidates import LINK_FEATURES, Role
from extractor.encoding import SHAPE_COUNT

_LINK_WIDTH = 256
_FEATURE_WIDTH = 32


def _pick(states: Tensor, positions: Tensor) -> Tensor:
    return states.gather(1, positions.unsqueeze(-1).expand(-1, -1, states.size(-1)))


class WordClassifier(nn.Module):
    """A pretrained encoder and a BiLSTM give each word a state, and scores for its classes."""

    def __init__(self, encoder: str, layers: int, classes: int, corpora: int) -> None:
        super().__init__()
        self.encoder = AutoModel.from_pretrained(
            encoder,
            num_hidden_layers=layers,
            add_pooling_layer=False,
            attention_probs_dropout_prob=0.0,  # lets the fused attention kernel run
        )
        self.encoder.get_input_embeddings().requires_grad_(False)
        self.width: int = self.encoder.config.hidden_size
        self.shapes = nn.Embedding(SHAPE_COUNT, self.width)
        # Corpora disagree on what to mark, so the network is told whose answers are wanted.
        self.corpora = nn.Embedding(corpora, self.width)
        nn.init.zeros_(self.shapes.weight)
        nn.init.zeros_(self.corpora.weight)
        # Two one-way LSTMs, so that padding is never read and nothing needs packing.
        self.forwards = nn.LSTM(self.width, self.width // 2, batch_first=True)
        self.backwards = nn.LSTM(self.width, self.width // 2, batch_first=True)
        self.dropout = nn.Dropout(0.2)
        self.classify = nn.Sequential(
            nn.Linear(self.width, _LINK_WIDTH), nn.GELU(), nn.Linear(_LINK_WIDTH, classes)
        )

    def forward(
        self,
        pieces: Tensor,
        shapes: Tensor,
        mask: Tensor,
        first: Tensor,
        last: Tensor,
        reverse: Tensor,
        corpus: Tensor,
    ) -> tuple[Tensor, Tensor]:
        embedded = self.encoder.get_input_embeddings()(pieces) + self.shapes(shapes)
        padding = (1.0 - mask[:, None, None, :].float()) * -1e4
        encoded = self.encoder(inputs_embeds=embedded, attention_mask=padding).last_hidden_state
        words = (_pick(encoded, first) + _pick(encoded, last)) / 2
        words = self.dropout(words) + self.corpora(corpus).unsqueeze(1)
        ahead, _ = self.forwards(words)
        behind, _ = self.backwards(_pick(words, reverse))
        states = self.dropout(words + torch.cat([ahead, _pick(behind, reverse)], dim=-1))
        return states, self.classify(states)


class LinkEncoder(nn.Module):
    """Describes two words, and what lies between them, for a classifier."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.source, self.target, self.between = (nn.Linear(width, _LINK_WIDTH) for _ in range(3))
        self.features = nn.ModuleList(nn.Embedding(n, _FEATURE_WIDTH) for n in LINK_FEATURES)
        joined = 4 * _LINK_WIDTH + len(LINK_FEATURES) * _FEATURE_WIDTH
        self.mix = nn.Sequential(nn.Linear(joined, _LINK_WIDTH), nn.GELU(), nn.Dropout(0.2))

    def forward(self, states: Tensor, rows: Tensor) -> Tensor:
        a, b = rows[:, 0], rows[:, 1]
        low, high = torch.minimum(a, b), torch.maximum(a, b)
        sums = states.cumsum(0)
        mean = (sums[high] - sums[low] + states[low]) / (high - low + 1).unsqueeze(1).float()
        source, target = self.source(states)[a], self.target(states)[b]
        features = [embed(rows[:, 2 + n]) for n, embed in enumerate(self.features)]
        parts = [source, target, source * target, self.between(mean), *features]
        mixed: Tensor = self.mix(torch.cat(parts, dim=-1))
        return mixed


class LinkClassifier(nn.Module):
    """Scores each role for each link."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.encode = LinkEncoder(width)
        self.classify = nn.Linear(_LINK_WIDTH, len(Role))

    def forward(self, states: Tensor, rows: Tensor) -> Tensor:
        scores: Tensor = self.classify(self.encode(states, rows))
        return scores


class GroupClassifier(nn.Module):
    """Scores each group as stated, as negated and as speculated."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.encode = LinkEncoder(width)
        self.classify = nn.Sequential(
            nn.Linear(3 * _LINK_WIDTH, _LINK_WIDTH), nn.GELU(), nn.Linear(_LINK_WIDTH, 3)
        )

    def forward(self, states: Tensor, rows: Tensor) -> Tensor:
        sides = self.encode(states, rows.flatten(0, 1))
        scores: Tensor = self.classify(sides.reshape(-1, 3 * _LINK_WIDTH))
        return scores
