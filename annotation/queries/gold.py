"""Keeping gold answers from those whom they test."""

from collections.abc import Iterable, Sequence

from annotation.models.crowd import Gold
from annotation.models.images import Image, Sentence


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
