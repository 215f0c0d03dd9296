"""Finding which file a name means, when labels and photos spell their paths differently."""

from collections import defaultdict
from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple

PHOTO_SUFFIXES = frozenset("jpg jpeg jpe jfif png webp gif tif tiff bmp heic heif avif".split())
Parts = tuple[str, ...]


class Mention(NamedTuple):
    folder: str  # Of the label file that has the name.
    name: str


class Fit(IntEnum):
    """How well a path fits a name, best first."""

    EXACT = 0
    OTHER_ROOT = 1  # One of them is the end of the other.
    OTHER_SUFFIX = 2
    OTHER_FOLDER = 3


def photo_suffix(name: str) -> str:
    """ "jpg" for a.JPG, and "" if the name doesn't end like a photo's."""
    stem, _, suffix = name.rpartition(".")
    return suffix.lower() if stem and suffix.lower() in PHOTO_SUFFIXES else ""


def without_suffix(name: str) -> str:
    return name.rpartition(".")[0] if photo_suffix(name) else name


def _parts(path: str) -> Parts:
    return tuple(without_suffix(path).casefold().split("/"))


def shared_depth(a: Parts, b: Parts) -> int:
    """How many folders two paths start with in common."""
    return next(
        (depth for depth, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), min(len(a), len(b))
    )


def pair_names(mentions: Iterable[Mention], paths: Iterable[str], worst: Fit) -> dict[Mention, str]:
    """The one path that each mention means. A mention that could mean several gets none."""
    known = set(paths)
    by_ending: dict[Parts, list[str]] = defaultdict(list)
    for path in known:
        parts = _parts(path)
        for start in range(len(parts)):
            by_ending[parts[start:]].append(path)
    claims: dict[str, list[tuple[Fit, Mention]]] = defaultdict(list)
    for mention in mentions if known else ():
        beside = f"{mention.folder}/{mention.name}"
        exact = next((path for path in (beside, mention.name) if path in known), None)
        found = (Fit.EXACT, exact) if exact else _closest(mention, by_ending)
        if found and found[0] <= worst:
            claims[found[1]].append((found[0], mention))
    return {mention: path for path, rivals in claims.items() for mention in _rightful(rivals)}


def _closest(mention: Mention, by_ending: dict[Parts, list[str]]) -> tuple[Fit, str] | None:
    parts, suffix, folder = _parts(mention.name), photo_suffix(mention.name), _parts(mention.folder)
    ranked = []
    for start in range(len(parts)):
        for path in by_ending.get(parts[start:], ()):
            theirs = _parts(path)
            if start and len(theirs) > len(parts) - start:
                fit = Fit.OTHER_FOLDER
            else:
                fit = Fit.OTHER_ROOT if photo_suffix(path) == suffix else Fit.OTHER_SUFFIX
            ranked.append(((fit, start, -shared_depth(theirs, folder)), path))
        if ranked and min(ranked)[0][0] < Fit.OTHER_FOLDER:
            break
    ranked.sort()
    if not ranked or (len(ranked) > 1 and ranked[0][0] == ranked[1][0]):
        return None
    return ranked[0][0][0], ranked[0][1]


def _rightful(rivals: list[tuple[Fit, Mention]]) -> list[Mention]:
    """Two names from one folder's labels are two images, so only the better fit has the file."""
    return [
        mention
        for fit, mention in rivals
        if not any(
            other.name != mention.name
            and other_fit <= fit
            and (other.folder == mention.folder or fit == Fit.OTHER_FOLDER)
            for other_fit, other in rivals
        )
    ]
