"""Correcting how an image's objects were merged. A correction is a pin on the keys of the objects."""

import secrets
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from annotation.actions.slots import settle_images
from annotation.actions.terms import log
from annotation.models.images import Image, Sentence, Standing
from scenegraph.errors import InputError
from scenegraph.graph import SceneObject
from scenegraph.labels import canonical
from scenegraph.merge import PIN, merge, with_pin
from workspace import sql
from workspace.actions.projects import next_revision
from workspace.models.projects import Member


class Mention(NamedTuple):
    """One object of a sentence's graph, or of the graph that was imported for the image."""

    source: Sentence | Image
    position: int
    thing: SceneObject


def merged_objects(image: Image) -> list[list[Mention]]:
    """For each object of the merged graph, the mentions that became it."""
    sentences = [s for s in image.sentences.filter(standing=Standing.ACCEPTED).order_by("pk") if s.graph]
    parts = [canonical(s.graph) for s in sentences if s.graph]
    merged = merge(parts, image.project.merge_iou, image.graph and canonical(image.graph))
    groups: list[list[Mention]] = [[] for _ in merged.graph.objects]
    sources: list[Sentence | Image] = [image, *sentences]
    for source, places in zip(sources, [merged.imported_places, *merged.places], strict=True):
        for position, place in enumerate(places):
            if place is not None and source.graph:
                groups[place].append(Mention(source, position, source.graph.objects[position]))
    return groups


def correct_merge(
    image: Image, revision: int, join: Sequence[int], split: tuple[int, int] | None, owner: Member
) -> None:
    """Join some merged objects, or split one mention off an object. Numbers are as of the image's `revision`."""
    with sql.write_transaction():
        next_revision(owner.project)
        image.refresh_from_db()
        if image.revision != revision:
            raise InputError("The image has changed since you looked. Please look again.")
        groups = dict(enumerate(merged_objects(image)))
        if split:
            group = groups.get(split[0], [])
            if len(group) < 2 or not 0 <= split[1] < len(group):
                raise InputError("There is no such mention to split off.")
            _pin([group.pop(split[1])])
        else:
            if len(set(join)) < 2 or not groups.keys() >= set(join):
                raise InputError("Choose two or more of the image's objects to join.")
            group = [mention for number in set(join) for mention in groups[number]]
            if len({mention.source for mention in group}) < len(group):
                raise InputError("One sentence has these as separate objects. Fix that grounding instead.")
        _pin(group)
        settle_images(owner.project, [image.pk])
        action = "split an object" if split else "joined objects"
        log(owner.project, owner, action, subject=f"{group[0].thing.name} in image {image.pk}")


def _pin(mentions: list[Mention]) -> None:
    pin = PIN + secrets.token_hex(4)
    for source, position, thing in mentions:
        assert source.graph
        objects = list(source.graph.objects)
        objects[position] = with_pin(thing, pin)
        sql.update(source, graph=replace(source.graph, objects=tuple(objects)))
