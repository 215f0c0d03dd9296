"""The labels that an owner has merged into others."""

from collections.abc import Callable

from annotation.models.datasets import LabelKind
from scenegraph.graph import SceneGraph
from scenegraph.labels import canonical, canonical_attributes, canonical_name, canonical_predicate, relabel
from workspace.models.projects import Project

Relabel = Callable[[SceneGraph], SceneGraph]


def canonical_labels(kind: str, typed: str) -> tuple[str, ...]:
    """None for blank text, and several for attributes such as "red and green"."""
    if not typed.strip():
        return ()
    if kind == LabelKind.ATTRIBUTE:
        return canonical_attributes(typed)
    return (canonical_name(typed) if kind == LabelKind.OBJECT else canonical_predicate(typed),)


def merged_labels(project: Project) -> dict[str, dict[str, str]]:
    """For each kind, what each merged label has become. A label's target may have been merged in its turn."""
    direct: dict[str, dict[str, str]] = {kind: {} for kind in LabelKind.values}
    for kind, label, target in project.aliases.values_list("kind", "label", "target"):
        direct[kind][label] = target
    return {kind: {label: _last(label, targets) for label in targets} for kind, targets in direct.items()}


def _last(label: str, targets: dict[str, str]) -> str:
    while label in targets:
        label = targets[label]
    return label


def relabeller(project: Project) -> Relabel:
    """Gives a graph the labels that the project's releases would: canonical, and then merged."""
    merged = merged_labels(project)
    if not any(merged.values()):
        return canonical
    names, attributes, predicates = (merged[kind] for kind in LabelKind.values)
    return lambda graph: relabel(
        graph,
        lambda typed: names.get(label := canonical_name(typed), label),
        lambda typed: [attributes.get(label, label) for label in canonical_attributes(typed)],
        lambda typed: predicates.get(label := canonical_predicate(typed), label),
    )
