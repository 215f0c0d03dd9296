"""The network in PyTorch, for training only. The halves of an ensemble of them are exported to ONNX."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn.functional import relu

from parsing.neural.analysis import TAG_COUNT

VECTOR_WIDTH = 256
FEATURE_WIDTH = 32
STATE_WIDTH = 256
PAIR_WIDTH = 144
KEY_WIDTH = 48
DROPOUT = 0.2
_GLANCES = 2  # A pair looks at the sentence twice: for its verb, and for whatever else helps.
_NEAR = 4  # Distances up to this are told apart.


def _drop(values: Tensor, training: bool, rate: float = DROPOUT) -> Tensor:
    """Dropout with one mask for a whole sentence, which suits an LSTM and is cheaper to draw."""
    if not training:
        return values
    shape = (len(values), *[1] * (values.dim() - 2), values.shape[-1])
    return values * ((torch.rand(shape) > rate) / (1 - rate)).to(values.dtype)


def _reader(width: int) -> nn.LSTM:
    return nn.LSTM(width, STATE_WIDTH // 2, batch_first=True, bidirectional=True)


def _bucket(distance: Tensor, reach: int = _NEAR) -> Tensor:
    return distance.clamp(-reach, reach) + reach


class Tagger(nn.Module):  # type: ignore[misc]
    """Reads the words. Gives each a state for the linker, and the features that decide its tag."""

    def __init__(self, feature_count: int) -> None:
        super().__init__()
        self.features = nn.Embedding(feature_count + 1, FEATURE_WIDTH)
        nn.init.normal_(self.features.weight, std=0.1)
        self.first = _reader(VECTOR_WIDTH + 3 * FEATURE_WIDTH)
        self.second = _reader(STATE_WIDTH)
        self.norm = nn.LayerNorm(STATE_WIDTH)
        self.hidden = nn.Linear(STATE_WIDTH, PAIR_WIDTH)

    def forward(self, vectors: Tensor, features: Tensor) -> tuple[Tensor, Tensor]:
        if self.training:  # So that the sentence's shape is enough when a word is new.
            known = torch.rand(*features.shape[:2], 1) > 0.04
            vectors = vectors * known
            features = features * known * (torch.rand(features.shape) > 0.25)
        words = torch.cat([vectors, 3 * self.features(features).flatten(2)], dim=-1)
        states = self.first(_drop(words, self.training))[0]
        states = self.norm(states + self.second(_drop(states, self.training))[0])
        return states, relu(self.hidden(_drop(states, self.training)))


class Linker(nn.Module):  # type: ignore[misc]
    """Reads the sentence again with its tags decided, and describes every ordered pair of heads."""

    def __init__(self) -> None:
        super().__init__()
        self.tags = nn.Embedding(TAG_COUNT, FEATURE_WIDTH)
        self.reader = _reader(STATE_WIDTH + FEATURE_WIDTH)
        self.ends = nn.Linear(STATE_WIDTH, 4 * PAIR_WIDTH)
        self.gaps = nn.Embedding((2 * _NEAR + 1) * (4 * _NEAR + 1), PAIR_WIDTH)
        self.queries = nn.Linear(PAIR_WIDTH, _GLANCES * KEY_WIDTH)
        self.keys = nn.Linear(STATE_WIDTH, 2 * _GLANCES * KEY_WIDTH)
        self.places = nn.Embedding((2 * _NEAR + 1) ** 2, _GLANCES)
        self.seen = nn.Linear(_GLANCES * KEY_WIDTH, PAIR_WIDTH)
        self.norm = nn.LayerNorm(PAIR_WIDTH)
        self.neighbours = nn.Linear(2 * PAIR_WIDTH, 2 * PAIR_WIDTH)
        self.hidden = nn.Linear(2 * PAIR_WIDTH, PAIR_WIDTH)
        nn.init.normal_(self.gaps.weight, std=0.1)
        nn.init.zeros_(self.places.weight)

    def forward(self, states: Tensor, tags: Tensor, heads: Tensor) -> tuple[Tensor, Tensor]:
        """Each pair's features, and its scores for which word is its verb. `heads` is padded with -1."""
        tagged = torch.cat([_drop(states, self.training), self.tags(tags)], dim=-1)
        states = _drop(0.5 * states + 2 * self.reader(tagged)[0], self.training)
        ends = self.ends(states.gather(1, heads.clamp(min=0)[..., None].expand(-1, -1, STATE_WIDTH)))
        source, target, left, right = ends.split(PAIR_WIDTH, dim=-1)
        order = torch.arange(heads.shape[1])
        heads_apart = _bucket(order[None] - order[:, None])
        words_apart = _bucket(heads[:, None] - heads[:, :, None], 2 * _NEAR)
        gaps = self.gaps(words_apart * (2 * _NEAR + 1) + heads_apart).to(ends.dtype)
        pairs = relu(source[:, :, None] + target[:, None] + left[:, :, None] * right[:, None] + gaps)
        seen, verbs = self._glance(pairs, states, heads)
        pairs = self.norm(pairs + self.seen(seen))
        return _drop(self._confer(pairs, heads >= 0), self.training, 0.1), verbs

    def _glance(self, pairs: Tensor, states: Tensor, heads: Tensor) -> tuple[Tensor, Tensor]:
        sentences, count = heads.shape
        queries = self.queries(pairs).reshape(sentences, -1, _GLANCES, KEY_WIDTH).transpose(1, 2)
        both = self.keys(states).reshape(sentences, -1, 2 * _GLANCES, KEY_WIDTH).transpose(1, 2)
        keys, values = both.split(_GLANCES, dim=1)
        offsets = _bucket(torch.arange(states.shape[1]) - heads[..., None])
        places = self.places(offsets[:, :, None] * (2 * _NEAR + 1) + offsets[:, None]).flatten(1, 2)
        scores = queries @ keys.transpose(2, 3) / KEY_WIDTH**0.5 + 4 * places.permute(0, 3, 1, 2)
        seen = (scores.softmax(dim=-1) @ values).transpose(1, 2)
        return seen.reshape(sentences, count, count, -1), scores[:, 0].reshape(sentences, count, count, -1)

    def _confer(self, pairs: Tensor, real: Tensor) -> Tensor:
        """Let a pair see its reverse and its rivals, so that "on a hill" attaches to one object."""
        evidence = relu(pairs) * (real[:, :, None] & real[:, None])[..., None]
        around = torch.cat([evidence.max(dim=2).values, evidence.max(dim=1).values], dim=-1)
        source, target = self.neighbours(around).split(PAIR_WIDTH, dim=-1)
        both_ways = self.hidden(torch.cat([pairs, pairs.transpose(1, 2)], dim=-1))
        return relu(both_ways + source[:, :, None] + target[:, None])


class Network(nn.Module):  # type: ignore[misc]
    def __init__(self, feature_count: int, templates: Sequence[str]) -> None:
        super().__init__()
        self.tagger = Tagger(feature_count)
        self.linker = Linker()
        self.tag_layer = nn.Linear(PAIR_WIDTH, TAG_COUNT)
        # A template's weights are its own plus those of its words, so "* under" learns from "under".
        parts = [
            {f"={template}", *template.split(), template.removeprefix("* ") + "."} for template in templates
        ]
        names = sorted(set().union(*parts))
        self.parts = torch.tensor([[float(name in own) for name in names] for own in parts])
        self.part_weights = nn.Parameter(0.02 * torch.randn(len(names), PAIR_WIDTH))
        self.link_bias = nn.Parameter(torch.zeros(len(templates)))

    def link_weights(self) -> Tensor:
        return self.parts @ self.part_weights


class Taggers(nn.ModuleList):  # type: ignore[misc]
    """An ensemble's taggers as one, with their outputs side by side."""

    def forward(self, vectors: Tensor, features: Tensor) -> tuple[Tensor, Tensor]:
        states, words = zip(*(tagger(vectors, features) for tagger in self), strict=True)
        return torch.cat(states, dim=-1), torch.cat(words, dim=-1)


class Linkers(nn.ModuleList):  # type: ignore[misc]
    """An ensemble's linkers as one. Each reads the states of its own tagger."""

    def forward(self, states: Tensor, tags: Tensor, heads: Tensor) -> tuple[Tensor, Tensor]:
        own = zip(self, states.split(STATE_WIDTH, dim=-1), strict=True)
        pairs, verbs = zip(*(linker(part, tags, heads) for linker, part in own), strict=True)
        return torch.cat(pairs, dim=-1), torch.stack(verbs).mean(dim=0)
