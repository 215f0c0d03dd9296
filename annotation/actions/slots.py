"""Keeping a project's slots equal to the answers that it still wants."""

from collections import defaultdict
from collections.abc import Collection
from itertools import islice

from django.db.models import Count, F, Q

from annotation.models.images import Image, Sentence, Standing
from annotation.models.tasks import Assignment, Consensus, Kind, Slot
from workspace import sql
from workspace.actions.projects import next_revision
from workspace.models.projects import Project

BATCH = 200


def open_grounding_slots(project: Project, sentence: Sentence) -> None:
    for rank in wanted_groundings(project, 0, None):
        open_grounding_slot(project, sentence, rank)


def open_grounding_slot(project: Project, sentence: Sentence, rank: int) -> None:
    sql.insert(
        Slot(
            project_id=project.pk,
            kind=Kind.GROUND,
            image_id=sentence.image_id,
            sentence_id=sentence.pk,
            rank=rank,
        )
    )


def wanted_groundings(project: Project, answers: int, status: str | None) -> range:
    """The ranks of the answers that a sentence should have slots for, given how its consensus stands."""
    if status == Consensus.Status.FIXED:
        return range(0)
    if not project.adapts:
        return range(answers, project.most_groundings)
    in_doubt = not answers or status == Consensus.Status.DOUBTFUL
    return range(answers, min(answers + in_doubt, project.most_groundings))


def settle_images(project: Project, image_ids: Collection[int]) -> None:
    """Call this in the transaction that changes these images or their sentences, after `next_revision`.

    It marks them as changed, and opens or closes their slots to match.
    """
    Image.objects.filter(pk__in=image_ids).update(revision=project.revision)
    _reconcile(project, image_ids)


def settle_project(project: Project) -> None:
    """The same for every image, after a change of settings. Workers can submit between the batches."""
    remaining = iter(list(project.images.values_list("pk", flat=True)))
    while batch := list(islice(remaining, BATCH)):
        with sql.write_transaction():
            next_revision(project)
            settle_images(project, batch)


def _reconcile(project: Project, image_ids: Collection[int]) -> None:
    wanted = _wanted_ranks(project, image_ids)
    held: dict[tuple[int, int | None], list[Slot]] = defaultdict(list)
    # When there are too many, those that someone is working on are the ones to keep.
    for slot in Slot.objects.filter(image__in=image_ids).order_by(
        F("leased_until").desc(nulls_last=True), "rank"
    ):
        held[slot.image_id, slot.sentence_id].append(slot)
    surplus = [slot.pk for task, slots in held.items() for slot in slots[len(wanted.get(task, ())) :]]
    fresh, reranked = [], []
    for (image_id, sentence_id), ranks in wanted.items():
        slots = held.get((image_id, sentence_id), [])
        for slot, rank in zip(slots, ranks, strict=False):
            if slot.rank != rank:
                slot.rank = rank
                reranked.append(slot)
        kind = Kind.DESCRIBE if sentence_id is None else Kind.GROUND
        fresh += [
            Slot(project_id=project.pk, kind=kind, image_id=image_id, sentence_id=sentence_id, rank=rank)
            for rank in ranks[len(slots) :]
        ]
    Slot.objects.filter(pk__in=surplus).delete()
    Slot.objects.bulk_update(reranked, ["rank"], batch_size=BATCH)
    Slot.objects.bulk_create(fresh)


def _wanted_ranks(project: Project, image_ids: Collection[int]) -> dict[tuple[int, int | None], range]:
    """For each (image, sentence or None), the ranks of the answers still to come."""
    workable = Image.objects.filter(pk__in=image_ids, standing=Standing.ACCEPTED).exclude(digest="")
    described = dict.fromkeys(workable.order_by("pk").values_list("pk", flat=True), 0)
    answered = Q(assignments__kind=Kind.GROUND, assignments__state=Assignment.State.SUBMITTED)
    sentences = (
        Sentence.objects.filter(image__in=described)
        .exclude(standing=Standing.REJECTED)
        .annotate(answers=Count("assignments", filter=answered), grounded=Q(graph__isnull=False))
        .order_by("pk")
    )
    wanted: dict[tuple[int, int | None], range] = {}
    for pk, image_id, standing, answers, grounded, status, gold in sentences.values_list(
        "pk", "image", "standing", "answers", "grounded", "consensus__status", "gold"
    ):
        described[image_id] += 1
        came_grounded = grounded and not answers
        if standing == Standing.ACCEPTED and not came_grounded and not gold:
            wanted[image_id, pk] = wanted_groundings(project, answers, status)
    return wanted | {(pk, None): range(count, project.sentences_per_image) for pk, count in described.items()}
