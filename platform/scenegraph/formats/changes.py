"""How one images.jsonl differs from another."""

from collections.abc import Iterable

import msgspec
from msgspec import Raw, Struct


class Changes(Struct):
    since: int  # The release that this one is compared with.
    added: list[str]
    removed: list[str]
    changed: list[str]
    # What has been gained or lost, such as {"sentences": 120}.
    totals: dict[str, int]


class _Line(Struct, gc=False):
    """Leaves out `file`, which depends on whether the photos were asked for."""

    image: str
    split: Raw
    width: Raw
    height: Raw
    objects: Raw
    relations: Raw
    sentences: Raw


def changes_between(
    since: int, before: Iterable[bytes], after: Iterable[bytes], totals: dict[str, int]
) -> Changes:
    old, new = _fingerprints(before), _fingerprints(after)
    return Changes(
        since,
        added=[name for name in new if name not in old],
        removed=[name for name in old if name not in new],
        changed=[name for name, fingerprint in new.items() if old.get(name, fingerprint) != fingerprint],
        totals=totals,
    )


def _fingerprints(lines: Iterable[bytes]) -> dict[str, int]:
    return {
        line.image: hash(msgspec.json.encode(line)) for line in map(msgspec.json.Decoder(_Line).decode, lines)
    }
