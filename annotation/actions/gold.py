"""Making and retiring gold tasks."""

import zlib
from collections.abc import Iterable

from django.db.models import QuerySet

from annotation.actions.slots import BATCH, settle_images
from annotation.actions.terms import log, start_crowd
from annotation.models.crowd import Gold
from annotation.models.images import Sentence
from annotation.models.tasks import Assignment, Purpose
from workspace import sql
from workspace.actions.projects import next_revision
from workspace.models.projects import Member, Project


def add_gold(project: Project, sentences: Iterable[Sentence]) -> int:
    """Make the grounded ones gold, and count them. Call this between `next_revision` and `settle_images`."""
    rows = [
        Gold(
            project=project,
            image_id=sentence.image_id,
            sentence=sentence,
            shuffle=zlib.crc32(f"{sentence.pk} {sentence.text}".encode()),
        )
        for sentence in sentences
        if sentence.graph and any(thing.box for thing in sentence.graph.objects)
    ]
    if rows:
        Gold.objects.bulk_create(rows, ignore_conflicts=True)
        _note_gold(project)
    return len(rows)


def change_gold(gold: Gold, qualification: bool, explanation: str, actor: Member) -> None:
    """Move a gold task into or out of the qualification. This also ends any dispute over it."""
    project, use = gold.project, Gold.Use.QUALIFY if qualification else Gold.Use.CHECK
    with sql.write_transaction():
        next_revision(project)
        sql.update(gold, use=use, explanation=explanation, objections=0)
        _note_gold(project)
        log(project, actor, "changed a gold task", subject=f"sentence {gold.sentence_id}: {use.label}")


def retire_gold(project: Project, gold: QuerySet[Gold], actor: Member) -> None:
    """Their graphs become ordinary data, which releases and search show."""
    while batch := dict(gold.values_list("pk", "image")[:BATCH]):
        with sql.write_transaction():
            next_revision(project)
            retiring = Gold.objects.filter(pk__in=batch)
            # Those that are being worked on can still be submitted, and are paid.
            Assignment.objects.filter(sentence__gold__in=retiring, state=Assignment.State.OPEN).exclude(
                purpose=Purpose.WORK
            ).update(state=Assignment.State.LAPSED)
            retiring.delete()
            _note_gold(project)
            settle_images(project, set(batch.values()))
            log(project, actor, "retired gold", subject=f"{len(batch)} of the gold tasks")


def _note_gold(project: Project) -> None:
    sql.update(start_crowd(project), has_qualification=project.gold.filter(use=Gold.Use.QUALIFY).exists())
    sql.update(project, has_gold=project.gold.exclude(use=Gold.Use.QUALIFY).exists())
