"""Bringing scenes into a project, and making images of them."""

import io
from collections.abc import Mapping, Sequence
from functools import partial

import msgspec

from annotation.actions.imports import import_records
from scenegraph.progress import Progress
from scenegraph.records import ImageRecord
from scenegraph.sources import Source
from scenes.clipart.catalogue import HEIGHT, WIDTH
from scenes.clipart.render import render_png
from scenes.models import Scene, as_pieces
from scenes.pictures import graph_of, marked_as_generated
from scenes.stories import Story
from workspace.models.projects import Project
from workspace.sql import write_transaction

BATCH = 200


def add_scenes(project: Project, stories: Sequence[Story], origin: Scene.Origin, progress: Progress) -> int:
    """Store those that have a layout and are not here yet, and say how many that was."""
    known = set(project.scenes.values_list("key", flat=True))
    new = [story for story in stories if story.pieces and story.key not in known]
    for start in range(0, len(new), BATCH):
        progress("Adding scenes", start, len(new))
        rows = [
            Scene(project=project, origin=origin, **msgspec.to_builtins(s))
            for s in new[start : start + BATCH]
        ]
        with write_transaction():
            Scene.objects.bulk_create(rows, ignore_conflicts=True)
    return len(new)


def image_name(scene: Scene) -> str:
    return f"scenes/{scene.key}.png"


def add_images(project: Project, records: Mapping[Scene, ImageRecord], progress: Progress) -> None:
    """Import each scene's picture with these labels. Two scenes that look the same get one image."""
    photos: list[Source] = []
    for scene, record in records.items():
        progress("Painting scenes", len(photos), len(records))
        png = render_png(as_pieces(scene.pieces))
        if scene.origin == Scene.Origin.GENERATED:
            png = marked_as_generated(png)
        photos.append(Source(record.image, len(png), partial(io.BytesIO, png)))
    import_records(project, records.values(), photos, progress)
    images = dict(project.images.filter(name__in=[photo.name for photo in photos]).values_list("name", "pk"))
    for scene, record in records.items():
        scene.image_id, scene.awaits_image = images.get(record.image), False
    with write_transaction():
        Scene.objects.bulk_update(records, ["image", "awaits_image"])


def add_composed_images(project: Project, progress: Progress) -> int:
    """A composed scene's image has its true boxes, and goes out to be described like any other."""
    count = 0
    while scenes := list(project.scenes.filter(awaits_image=True).order_by("pk")[:BATCH]):
        records = {}
        for scene in scenes:
            graph = graph_of(as_pieces(scene.pieces))
            records[scene] = ImageRecord(
                image_name(scene), WIDTH, HEIGHT, None, graph.objects, graph.relations
            )
        add_images(project, records, progress)
        count += len(scenes)
    return count
