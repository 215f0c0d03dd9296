"""Merging one label into another, and taking that back."""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec import convert

from annotation.label_index import current_index
from annotation.models.datasets import Alias
from annotation.models.images import Image
from annotation.queries.explorer import ImageFilter, matching_images
from annotation.queries.vocabulary import canonical_labels, merged_labels
from scenegraph.checks import MAX_LABEL, clean_text
from scenegraph.errors import InputError
from workspace.actions.projects import next_revision
from workspace.models.projects import Project
from workspace.sql import write_transaction

BATCH = 5000


def merge_label(project: Project, kind: str, label: str, target: str) -> Alias:
    """The target need not be in use, which makes this a renaming."""
    label, target = _one_label(kind, label), _one_label(kind, target)
    with _relabelling(project, kind, label), write_transaction():
        next_revision(project)
        merged = merged_labels(project)[kind]
        if label in merged:
            raise InputError(f"“{label}” is already merged into “{merged[label]}”. Undo that first.")
        if merged.get(target, target) == label:
            raise InputError(f"“{target}” is already read as “{label}”.")
        return project.aliases.create(kind=kind, label=label, target=target)


def undo_merge(alias: Alias) -> None:
    with _relabelling(alias.project, alias.kind, alias.label):
        alias.delete()


def _one_label(kind: str, typed: str) -> str:
    labels = canonical_labels(kind, clean_text(typed)) if len(typed) <= MAX_LABEL else ()
    if len(labels) != 1:
        raise InputError(f"Give one label, of at most {MAX_LABEL} characters, and not “{typed[:MAX_LABEL]}”.")
    return labels[0]


@contextmanager
def _relabelling(project: Project, kind: str, label: str) -> Iterator[None]:
    """Afterwards, search and the explorer read again every image that may have had the label."""
    with current_index(project) as index:
        seen = index.revision()
        ids = set(matching_images(index, convert({str(kind): label}, ImageFilter)))
    yield
    changed = sorted(ids.union(project.images.filter(revision__gt=seen).values_list("pk", flat=True)))
    for start in range(0, len(changed), BATCH):
        with write_transaction():
            Image.objects.filter(pk__in=changed[start : start + BATCH]).update(
                revision=next_revision(project)
            )
