"""What a search finds, and how the findings of several indexes become one list."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from scenegraph.boxes import Box
from vision.crf import Ints

# People's boxes and relations; people's sentences, as the parser read them; or the detector.
Source = Literal["annotation", "sentence", "model"]


class Sighting(Struct, frozen=True):
    object: int  # Its place in the query's graph.
    name: str  # What the image calls it.
    box: Box | None


class Evidence(Struct, frozen=True):
    source: Source
    exact: bool
    objects: tuple[Sighting, ...]
    inexact: tuple[str, ...] = ()  # Such as "“man” for “person”".
    missing: tuple[str, ...] = ()

    @property
    def reason(self) -> str:
        if self.exact:
            return "Matches exactly."
        missing = ", ".join(self.missing)
        if self.source == "model" and not self.inexact:
            return f"The model is unsure of: {missing}." if missing else "The model sees all of it."
        sentences = [f"Near match: {'; '.join(self.inexact)}."] if self.inexact else []
        return " ".join(sentences + [f"Missing: {missing}."] * bool(missing))


class Ranking(NamedTuple):
    """Exact matches score from 1 to 2, and everything else below 1."""

    images: Ints
    scores: NDArray[np.floating]
    explain: Callable[[int], Evidence]  # Of a place in the arrays. Only the page that is shown needs it.


class Hit(NamedTuple):
    image: int
    score: float
    evidence: Evidence


def page_of(
    rankings: Sequence[Ranking], start: int, size: int, without: int | None
) -> tuple[list[Hit], bool]:
    """Part of the joint ranking, in which an image stands once, and whether more follows."""
    if not rankings:
        return [], False
    images = np.concatenate([ranking.images for ranking in rankings])
    scores = np.concatenate([ranking.scores for ranking in rankings], dtype=np.float64)
    starts = np.cumsum([0, *(len(ranking.images) for ranking in rankings)])
    seen: set[int | None] = {without}
    hits: list[Hit] = []
    # Ties go to the older image, so that pages neither repeat nor skip.
    for place in np.argsort(images * 1e-14 - scores):
        if (image := int(images[place])) in seen:
            continue
        if len(hits) == size:
            return hits, True
        if len(seen) > start:
            which = int(starts.searchsorted(place, "right")) - 1
            hits.append(Hit(image, float(scores[place]), rankings[which].explain(place - starts[which])))
        seen.add(image)
    return hits, False
