"""Importing whatever someone hands over. The page, the API and the command all come here."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack

import msgspec

from annotation.actions.intake import Intake
from annotation.actions.labelling import Labelled, add_labels
from annotation.actions.undo import undone_on_failure
from annotation.label_index import update_index
from annotation.models.images import Image
from scenegraph.errors import InputError
from scenegraph.formats import native
from scenegraph.formats.catalogue import format_named
from scenegraph.formats.names import Fit, Mention, pair_names
from scenegraph.formats.recognition import Sorted
from scenegraph.formats.report import ImportReport
from scenegraph.formats.staging import Staged
from scenegraph.progress import Progress, silent
from scenegraph.records import ImageRecord
from scenegraph.sources import Source, unpack
from workspace.models.projects import Project


class ImportOptions(msgspec.Struct, frozen=True):
    format: str | None = None  # Read only the label files of this format.
    gold: bool = False
    dry_run: bool = False

    def __post_init__(self) -> None:
        if self.format:
            format_named(self.format)


def import_files(
    project: Project,
    sources: list[Source],
    progress: Progress,
    options: ImportOptions | None = None,
    more_photos: Sequence[Source] = (),
) -> ImportReport:
    """Every label file is read to its end before anything is written."""
    options, report = options or ImportOptions(), ImportReport()
    with ExitStack() as stack:
        files = unpack(sources, stack, report.skip)
        given = Sorted(files, unpack(list(more_photos), stack, report.skip), options.format, report)
        staged = stack.enter_context(Staged())
        staged.take(given.drafts(), progress)
        if options.gold and not staged.has_boxed_sentences:
            raise InputError("Gold tasks are sentences whose graphs have boxes, and there are none here.")
        found = _store(project, staged, given.photos, options, report, progress)
    if not found:
        first = " ".join(f"{name}: {reason}" for name, reason in report.skipped[:3])
        raise InputError(f"There is nothing here to import. {first}".strip())
    return report


def import_records(
    project: Project,
    records: Iterable[ImageRecord],
    photos: Sequence[Source] = (),
    progress: Progress = silent,
) -> ImportReport:
    """Import records as if they were the lines of an images.jsonl that came with these photos."""
    report = ImportReport()
    lines = (msgspec.convert(record, native.Line, from_attributes=True) for record in records)
    with Staged() as staged:
        staged.take((("", native.draft_of(line, report)) for line in lines), progress)
        _store(project, staged, photos, ImportOptions(), report, progress)
    return report


def _store(
    project: Project,
    staged: Staged,
    photos: Sequence[Source],
    options: ImportOptions,
    report: ImportReport,
    progress: Progress,
) -> bool:
    """False if there was no label and no sound photo."""
    paths = [source.name for source in photos]
    paired = staged.photos_among(paths)
    with undone_on_failure(project) as undo:
        journal = None if options.dry_run else undo
        intake = Intake(project, report, journal)
        taken = intake.add_photos(photos, staged.image_names(paired, paths), progress)
        homes = {mention: taken[path] for mention, path in paired.items() if path in taken}
        claimed = {taken[path] for path in taken}
        strays = [mention for mention in staged if mention not in homes]
        if strays:
            homes |= _homes(staged, strays, project.images.values_list("name", flat=True), claimed)
        add_labels(project, _labelled(staged, homes, intake.unsaved, progress), report, journal, options.gold)
        if journal:
            update_index(project, progress)
    return bool(taken or len(staged))


def _homes(
    staged: Staged, mentions: list[Mention], existing: Iterable[str], claimed: set[str]
) -> dict[Mention, str]:
    """The names of the images for labels that came with no photo: ones that are here already, or new ones."""
    named = {mention.name for mention in mentions}
    free = [name for name in existing if name not in claimed or name in named]
    found = pair_names(mentions, free, Fit.OTHER_SUFFIX)
    return staged.own_names(mentions) | found


def _labelled(
    staged: Staged, homes: dict[Mention, str], unsaved: dict[str, Image], progress: Progress
) -> Iterator[Labelled]:
    mentions = defaultdict(list)
    for mention in staged:
        mentions[homes[mention]].append(mention)
    for done, (name, group) in enumerate(mentions.items(), 1):
        progress("Adding labels", done, len(mentions))
        yield Labelled(
            name, [record for mention in group for record in staged.records(mention)], unsaved.get(name)
        )
