"""Writing imported labels to their images, a short transaction at a time."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from msgspec.structs import replace

from annotation.actions.gold import add_gold
from annotation.actions.slots import settle_images
from annotation.actions.undo import Journal, state_of
from annotation.models.images import Image, Sentence, split_for
from annotation.models.tasks import Assignment, Kind
from annotation.queries.graphs import record_of
from scenegraph.formats.combining import combine
from scenegraph.formats.fitting import fitted
from scenegraph.formats.report import ImportReport
from scenegraph.likeness import concur
from scenegraph.records import ImageRecord, SentenceRecord
from workspace import sql
from workspace.actions.projects import next_revision
from workspace.models.projects import Project

# A batch holds the database's one writer for a few hundredths of a second.
BATCH_IMAGES = 200
BATCH_ROWS = 2000


class Labelled(NamedTuple):
    name: str
    records: list[ImageRecord]
    # In a dry run, the image as its photo would have left it.
    unsaved: Image | None = None


@dataclass
class Revised:
    """An image's rows as they are, and what they are to say."""

    image: Image
    sentences: list[Sentence]
    record: ImageRecord


def add_labels(
    project: Project, images: Iterable[Labelled], report: ImportReport, journal: Journal | None, gold: bool
) -> None:
    """With no journal it is a dry run, and only the report changes."""
    # Once a release has put an image in a split, moving it would leak it between training and testing.
    released = project.releases.exists()

    def plan(batch: list[Labelled]) -> tuple[list[Revised], ImportReport]:
        tally = ImportReport()
        rows = _stored_rows(project, [labelled.name for labelled in batch])
        revised = []
        for name, records, unsaved in batch:
            image, sentences = rows.get(name) or (unsaved or Image(project=project, name=name), [])
            settled = released and name in rows and not (journal and image.pk in journal.new_images)
            tally.add("images", name not in rows and not unsaved)
            tally.remark("images with no photo yet", not (image.digest or unsaved))
            stored = as_record(image, sentences)
            revised.append(Revised(image, sentences, _with_labels(stored, records, image, settled, tally)))
        return revised, tally

    for batch in _batches(images):
        revision = Project.objects.values_list("revision", flat=True).filter(pk=project.pk).first()
        revised, tally = plan(batch)
        if journal:
            with sql.write_transaction():
                next_revision(project)
                names = [labelled.name for labelled in batch]
                if project.images.filter(revision__gt=revision, name__in=names).exists():
                    revised, tally = plan(batch)  # Someone got in between.
                write(project, revised, journal)
                if gold:
                    _make_gold(project, batch, revised, tally)
        report.include(tally)


def _make_gold(project: Project, batch: list[Labelled], revised: list[Revised], report: ImportReport) -> None:
    given = {
        (change.image.pk, sentence.text): sentence.graph
        for labelled, change in zip(batch, revised, strict=True)
        for record in labelled.records
        for sentence in record.sentences
        if sentence.graph
    }
    image_ids = {image_id for image_id, _ in given}
    rows = Sentence.objects.filter(image__in=image_ids, gold=None).defer("parse")
    answers = Assignment.objects.filter(
        image__in=image_ids, kind=Kind.GROUND, state=Assignment.State.SUBMITTED
    )
    answered, chosen = set(answers.values_list("sentence", flat=True)), []
    for row in rows:
        if row.graph and (known := given.get((row.image_id, row.text))):
            # A sentence keeps the graph that it had, and a worker's must not pass for the known answer.
            if row.pk in answered and not concur(row.graph, known):
                report.remark("sentences that workers have grounded otherwise, not made gold")
            else:
                chosen.append(row)
    report.add("gold tasks", add_gold(project, chosen))
    settle_images(project, image_ids)


def _batches(images: Iterable[Labelled]) -> Iterator[list[Labelled]]:
    batch: list[Labelled] = []
    rows = 0
    for labelled in images:
        batch.append(labelled)
        rows += sum(len(record.sentences) + len(record.objects) // 10 for record in labelled.records)
        if len(batch) == BATCH_IMAGES or rows >= BATCH_ROWS:
            yield batch
            batch, rows = [], 0
    if batch:
        yield batch


def _stored_rows(project: Project, names: list[str]) -> dict[str, tuple[Image, list[Sentence]]]:
    images = list(project.images.filter(name__in=names))
    sentences = defaultdict(list)
    for sentence in Sentence.objects.filter(image__in=images).defer("parse").order_by("pk"):
        sentences[sentence.image_id].append(sentence)
    return {image.name: (image, sentences[image.pk]) for image in images}


def as_record(image: Image, sentences: Sequence[Sentence]) -> ImageRecord:
    return record_of(
        image, [SentenceRecord(s.text, s.graph, region=s.region and tuple(s.region)) for s in sentences]
    )


def _with_labels(
    stored: ImageRecord, records: list[ImageRecord], image: Image, settled: bool, report: ImportReport
) -> ImageRecord:
    for record in records:
        tells_size = not stored.width or (stored.size_assumed and not record.size_assumed)
        if record.width and record.height and tells_size:
            stored = fitted(stored, record.width, record.height, 1, report)
            stored = replace(stored, size_assumed=record.size_assumed)
        if stored.width and stored.height and not (stored.size_assumed and not record.width):
            record = fitted(record, stored.width, stored.height, image.orientation, report)
        stored = combine(stored, record, report)
    report.remark(
        "images of unknown size, whose boxes are in thousandths until the photo comes", stored.size_assumed
    )
    split = next((record.split for record in records if record.split), stored.split)
    if settled and split != stored.split:
        report.remark("images that stay in the split that a release gave them")
        return stored
    return replace(stored, split=split or split_for(stored.image))


def write(project: Project, revised: list[Revised], journal: Journal) -> None:
    """Call this in a transaction, after `next_revision`."""
    changed = [
        change
        for change in revised
        if not change.image.pk or change.record != as_record(change.image, change.sentences)
    ]
    states = {change.image.pk: state_of(change.image) for change in changed if change.image.pk}
    for change in changed:
        record = change.record
        columns = {
            "width": record.width,
            "height": record.height,
            "size_assumed": record.size_assumed,
            "split": record.split,
            "graph": record.graph if record.objects else None,
        }
        if change.image.pk:
            sql.update(change.image, **columns)
        else:
            change.image = sql.insert(Image(project=project, name=record.image, **columns))
            journal.new_images.add(change.image.pk)
        before = states.get(change.image.pk)
        for row, sentence in zip(change.sentences, record.sentences, strict=False):
            if before and (row.graph, row.region and tuple(row.region)) != (sentence.graph, sentence.region):
                before.changed_sentences.append((row.pk, row.graph, row.region))
                sql.update(row, graph=sentence.graph, region=sentence.region)
        for sentence in record.sentences[len(change.sentences) :]:
            row = sql.insert(
                Sentence(
                    image_id=change.image.pk, text=sentence.text, graph=sentence.graph, region=sentence.region
                )
            )
            if before:
                before.new_sentences.append(row.pk)
        if before:
            journal.remember(before)
    settle_images(project, [change.image.pk for change in changed])
