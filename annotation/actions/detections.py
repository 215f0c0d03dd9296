"""Giving parsed sentences the detector's boxes, for photos that search has indexed."""

from collections.abc import Iterable

from django.db.models import Q
from msgspec.structs import replace

import vision
from annotation.models.images import Image, Sentence
from scenegraph.graph import SceneGraph
from workspace.models.projects import Project


def add_candidates(project: Project, images: Iterable[Image]) -> None:
    """For each sentence of these images that is still to be grounded. The first call loads a large model."""
    if not project.suggestions or not vision.available():
        return
    from vision.store import is_indexed
    from vision.suggestions import suggest_boxes

    wanted = (
        Sentence.objects.filter(Q(slots__isnull=False) | Q(gold__isnull=False)).exclude(parse=None).distinct()
    )
    for image in images:
        if not image.digest or not is_indexed(project, image.digest):
            continue
        for sentence in wanted.filter(image=image).only("parse"):
            parse = sentence.parse
            if not parse or vision.VERSION in parse.models:
                continue
            found = suggest_boxes(project, parse, image.digest)
            if found is None:
                break
            objects = [
                replace(thing, candidates=tuple(candidate.box for candidate in candidates))
                for thing, candidates in zip(parse.objects, found, strict=True)
            ]
            boxed = SceneGraph(tuple(objects), parse.relations, (parse.models[0], vision.VERSION))
            # A newer parser may have been through it in the meantime.
            Sentence.objects.filter(pk=sentence.pk, parse=parse).update(parse=boxed)
