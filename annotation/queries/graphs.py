"""What has been collected about images, and their merged graphs."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple, cast

from django.db.models import QuerySet
from msgspec.structs import replace

from annotation.models.images import Image, Sentence, Standing
from annotation.models.tasks import Assignment, Kind
from annotation.queries.gold import conceal_gold
from annotation.queries.vocabulary import Relabel, relabeller
from scenegraph.assembly import assemble
from scenegraph.graph import SceneGraph
from scenegraph.records import ImageRecord, SentenceRecord, Split
from workspace.models.projects import Project

BATCH = 200


class Collected(NamedTuple):
    image: Image
    sentences: list[Sentence]  # The accepted ones.


def collected(project: Project, images: QuerySet[Image]) -> Iterator[list[Collected]]:
    """The images with their sentences, in batches, oldest first. Live gold is concealed."""
    after = 0
    while batch := list(images.filter(pk__gt=after).order_by("pk")[:BATCH]):
        sentences = defaultdict(list)
        accepted = Sentence.objects.filter(
            image__in=[image.pk for image in batch], standing=Standing.ACCEPTED
        )
        for sentence in accepted.order_by("pk"):
            sentences[sentence.image_id].append(sentence)
        conceal_gold(batch, [sentence for group in sentences.values() for sentence in group])
        for image in batch:
            image.project = project
        yield [Collected(image, sentences[image.pk]) for image in batch]
        after = batch[-1].pk


def raw_records(project: Project, images: QuerySet[Image]) -> Iterator[tuple[Image, ImageRecord]]:
    """Each image with its labels as typed, not yet merged."""
    pseudonyms = dict(project.members.values_list("pk", "pseudonym"))

    def pseudonym(member_id: int) -> str:
        if member_id not in pseudonyms:  # They joined a moment ago.
            pseudonyms.update(project.members.values_list("pk", "pseudonym"))
        return pseudonyms[member_id]

    for batch in collected(project, images):
        grounders = defaultdict(list)
        answers = Assignment.objects.filter(
            image__in=[image.pk for image, _ in batch], kind=Kind.GROUND, state=Assignment.State.SUBMITTED
        )
        for sentence_id, member_id in answers.values_list("sentence", "member"):
            grounders[sentence_id].append(pseudonym(member_id))
        for image, sentences in batch:
            described = [
                SentenceRecord(
                    s.text,
                    s.graph,
                    pseudonym(s.author_id) if s.author_id else None,
                    tuple(sorted(grounders[s.pk])),
                    s.region and tuple(s.region),
                )
                for s in sentences
            ]
            yield image, record_of(image, described)


def record_of(image: Image, sentences: list[SentenceRecord]) -> ImageRecord:
    whole = image.graph or SceneGraph()
    return ImageRecord(
        image.name,
        image.width,
        image.height,
        cast(Split, image.split),
        whole.objects,
        whole.relations,
        tuple(sentences),
        size_assumed=image.size_assumed,
    )


def canonical_record(raw: ImageRecord, relabel: Relabel) -> ImageRecord:
    whole = relabel(raw.graph)
    sentences = [replace(s, graph=relabel(s.graph)) if s.graph else s for s in raw.sentences]
    return replace(raw, objects=whole.objects, relations=whole.relations, sentences=tuple(sentences))


def merged_records(project: Project, images: QuerySet[Image]) -> Iterator[tuple[Image, ImageRecord]]:
    """Each image as an unfiltered release would have it."""
    relabel = relabeller(project)
    for image, raw in raw_records(project, images):
        yield image, assemble(canonical_record(raw, relabel), project.merge_iou)


class Change(NamedTuple):
    image_id: int
    # None if the image has been deleted or withheld.
    record: ImageRecord | None
    # Its sentences that have no graph yet.
    ungrounded: list[Sentence]


def changed_since(project: Project, revision: int) -> Iterator[Change]:
    """What search may show of each image that changed after a revision.

    Read `Project.revision` before calling, and pass it next time: nothing is then missed.
    """
    for image_id in project.deleted_images.filter(revision__gt=revision).values_list("image_id", flat=True):
        yield Change(image_id, None, [])
    relabel = relabeller(project)
    changed = list(project.images.filter(revision__gt=revision).values_list("pk", flat=True))
    for start in range(0, len(changed), BATCH):
        for batch in collected(project, Image.objects.filter(pk__in=changed[start : start + BATCH])):
            for image, sentences in batch:
                if image.standing != Standing.ACCEPTED:
                    yield Change(image.pk, None, [])
                    continue
                raw = record_of(image, [SentenceRecord(s.text, s.graph) for s in sentences])
                merged = assemble(canonical_record(raw, relabel), project.merge_iou)
                yield Change(image.pk, merged, [sentence for sentence in sentences if not sentence.graph])
