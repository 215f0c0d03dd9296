"""What has been collected about images, and their merged graphs. Live gold's answers are left out.

Releases and search read whole projects through here, so sentences come as plain rows and not as models.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple, cast

import msgspec
from django.db.models import QuerySet
from msgspec.structs import replace

from annotation.models.images import Image, Standing
from annotation.models.tasks import Assignment, Kind
from annotation.queries.vocabulary import Relabel, relabeller
from scenegraph.assembly import assemble
from scenegraph.boxes import Box
from scenegraph.graph import SceneGraph
from scenegraph.plurals import counted
from scenegraph.records import ImageRecord, SentenceRecord, Split
from workspace import sql
from workspace.models.projects import Project

BATCH = 200
_read_graph = msgspec.json.Decoder(SceneGraph).decode
_read_box = msgspec.json.Decoder(Box).decode


class Said(msgspec.Struct, gc=False):
    """An accepted sentence."""

    pk: int
    text: str
    author_id: int | None
    graph: SceneGraph | None
    region: Box | None
    parse: SceneGraph | None  # Only while it has no graph.


def _batches(project: Project, ids: Sequence[int]) -> Iterator[tuple[str, list[tuple[Image, list[Said]]]]]:
    """Each batch's ids as SQL, and its images with their sentences."""
    for start in range(0, len(ids), BATCH):
        among = f"({','.join(map(str, ids[start : start + BATCH]))})"
        images = sql.select(Image, f"WHERE id IN {among} ORDER BY id")
        sentences, golden = defaultdict(list), set()
        for pk, image_id, text, author_id, graph, region, parse, standing, gold in sql.rows(
            "SELECT s.id, s.image_id, s.text, s.author_id, s.graph, CAST(s.region AS TEXT), s.parse, s.standing, g.id "
            "FROM annotation_sentence s LEFT JOIN annotation_gold g ON g.sentence_id = s.id "
            f"WHERE s.image_id IN {among} ORDER BY s.id"
        ):
            if gold:
                golden.add(image_id)
            if standing == "accepted":
                grounding = _read_graph(graph) if graph and not gold else None
                parsed = _read_graph(parse) if parse and not grounding else None
                sentences[image_id].append(
                    Said(pk, text, author_id, grounding, region and _read_box(region), parsed)
                )
        for image in images:
            image.project = project
            if image.pk in golden:  # Its imported graph has the same boxes as the gold.
                image.graph = None
        yield among, [(image, sentences[image.pk]) for image in images]


def _ids(images: QuerySet[Image]) -> list[int]:
    return sorted(images.values_list("pk", flat=True))


class Pseudonyms(dict[int | None, str | None]):
    def __init__(self, project: Project) -> None:
        super().__init__({None: None})
        self.project = project

    def __missing__(self, member_id: int) -> str | None:
        self.update(self.project.members.values_list("pk", "pseudonym"))
        return self.setdefault(member_id, None)


def raw_records(project: Project, images: QuerySet[Image]) -> Iterator[tuple[Image, ImageRecord]]:
    """Each image with its labels as typed, not yet merged, oldest first."""
    pseudonyms = Pseudonyms(project)
    for among, batch in _batches(project, _ids(images)):
        grounders: dict[int, list[str]] = defaultdict(list)
        for sentence_id, member_id in sql.rows(
            "SELECT sentence_id, member_id FROM annotation_assignment "
            f"WHERE image_id IN {among} AND kind = %s AND state = %s",
            Kind.GROUND.value,
            Assignment.State.SUBMITTED.value,
        ):
            grounders[sentence_id].append(str(pseudonyms[member_id]))
        for image, sentences in batch:
            described = [
                SentenceRecord(
                    s.text, s.graph, pseudonyms[s.author_id], tuple(sorted(grounders.get(s.pk, ()))), s.region
                )
                for s in sentences
            ]
            yield image, record_of(image, described)


def record_of(image: Image, sentences: list[SentenceRecord]) -> ImageRecord:
    objects, relations = (image.graph.objects, image.graph.relations) if image.graph else ((), ())
    split = cast(Split, image.split)
    return ImageRecord(
        image.name,
        image.width,
        image.height,
        split,
        objects,
        relations,
        tuple(sentences),
        None,
        image.size_assumed,
    )


def canonical_record(raw: ImageRecord, relabel: Relabel) -> ImageRecord:
    sentences = tuple([replace(s, graph=relabel(s.graph)) if s.graph else s for s in raw.sentences])
    if not raw.objects:
        return replace(raw, sentences=sentences)
    whole = relabel(raw.graph)
    return replace(raw, objects=whole.objects, relations=whole.relations, sentences=sentences)


def merged_records(project: Project, images: QuerySet[Image]) -> Iterator[tuple[Image, ImageRecord]]:
    """Each image as an unfiltered release would have it."""
    relabel = relabeller(project)
    for image, raw in raw_records(project, images):
        yield image, assemble(canonical_record(raw, relabel), project.merge_iou)


class Change(NamedTuple):
    image_id: int
    # None if the image has been deleted or withheld.
    record: ImageRecord | None
    # Its sentences that have no graph yet. Their parses have the project's labels too.
    ungrounded: list[Said]


def changed_since(project: Project, revision: int) -> Iterator[Change]:
    """What search may show of each image that changed after a revision.

    Read `Project.revision` before calling, and pass it next time: nothing is then missed.
    """
    for image_id in project.deleted_images.filter(revision__gt=revision).values_list("image_id", flat=True):
        yield Change(image_id, None, [])
    changed, rename = _ids(project.images.filter(revision__gt=revision)), relabeller(project)

    def relabel(graph: SceneGraph) -> SceneGraph:
        return rename(counted(graph))

    for _, batch in _batches(project, changed):
        for image, sentences in batch:
            if image.standing != Standing.ACCEPTED:
                yield Change(image.pk, None, [])
                continue
            raw = record_of(image, [SentenceRecord(s.text, s.graph) for s in sentences])
            ungrounded = [replace(s, parse=s.parse and relabel(s.parse)) for s in sentences if not s.graph]
            yield Change(image.pk, assemble(canonical_record(raw, relabel), project.merge_iou), ungrounded)
