"""Keeping gold answers from those whom they test."""

from collections.abc import Iterable, Sequence

import msgspec

from annotation.models.crowd import Gold
from annotation.models.images import Image, Sentence
from scenegraph.records import ImageRecord
from workspace.models.releases import Release
from workspace.releases import release_lines


class _Named(msgspec.Struct):
    image: str


def holds_live_gold(release: Release) -> bool:
    """A release leaves out the gold of its day, but a grounding may have been made gold since."""
    live = set(release.project.gold.values_list("image__name", "sentence__text"))
    images = {image for image, _ in live}
    for line in release_lines(release) if live else ():
        if msgspec.json.decode(line, type=_Named).image in images:
            record = msgspec.json.decode(line, type=ImageRecord)
            if any(s.graph and (record.image, s.text) in live for s in record.sentences):
                return True
    return False


def conceal_gold(images: Sequence[Image], sentences: Iterable[Sentence]) -> None:
    """Blank, in memory, live gold's graphs and the imported graphs of its images, which hold the same boxes."""
    live = dict(
        Gold.objects.filter(image__in=[image.pk for image in images]).values_list("sentence", "image")
    )
    holders = set(live.values())
    for image in images:
        if image.pk in holders:
            image.graph = None
    for sentence in sentences:
        if sentence.pk in live:
            sentence.graph = None
