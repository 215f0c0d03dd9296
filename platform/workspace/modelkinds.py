"""The kinds of model that a project can retrain. Each app registers its own in a `modelkinds` module."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from django.utils.module_loading import autodiscover_modules

from scenegraph.errors import InputError
from scenegraph.progress import Progress
from workspace.comparison import Case
from workspace.models.projects import Project
from workspace.models.releases import Release


@dataclass(frozen=True)
class Retraining:
    """What a kind is given to train a candidate from."""

    project: Project
    release: Release | None
    serving: Any  # The model to compare with.
    seen: frozenset[str]  # What that model was trained on, which the comparison must leave out.
    seed: int
    progress: Progress


@dataclass(frozen=True)
class Trial:
    """A candidate, and how it did beside the serving model."""

    save: Callable[[Path], None]  # Writes plain files into an empty folder.
    trained_on: Collection[str]
    data: dict[str, int | str]  # Shown as it is: {"Training sentences": 780}.
    held_out: Sequence[Case]
    general: Sequence[Case] = ()  # Cases that ship with the product, on which forgetting shows.


@dataclass(frozen=True)
class ModelKind:
    name: str
    title: str
    measure: str  # What a case's score is.
    load: Callable[[Path | None], Any]  # From a saved folder, or the shipped model for None.
    retrain: Callable[[Retraining], Trial]
    from_release: bool = True


_kinds: dict[str, ModelKind] = {}


def register(kind: ModelKind) -> None:
    _kinds[kind.name] = kind


@cache
def model_kinds() -> dict[str, ModelKind]:
    autodiscover_modules("modelkinds")
    return _kinds


def kind_named(name: str) -> ModelKind:
    if name not in model_kinds():
        raise InputError(
            f"“{name}” is not a model that can be retrained. Choose from {', '.join(model_kinds())}."
        )
    return model_kinds()[name]
