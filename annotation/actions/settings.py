from typing import Any

from annotation.actions.slots import settle_project
from workspace.models.projects import Project

EDITABLE = [
    field.name
    for field in Project._meta.concrete_fields
    if field.editable and field.name not in ("id", "slug")
]
# These decide which tasks are open, or what the merged graphs are.
_FAR_REACHING = {"sentences_per_image", "redundancy", "adaptive", "merge_iou"}


def change_settings(project: Project, values: dict[str, Any]) -> None:
    changed = {name for name, value in values.items() if getattr(project, name) != value}
    for name in changed:
        setattr(project, name, values[name])
    project.full_clean()
    project.save(update_fields=changed)
    if changed & _FAR_REACHING:
        settle_project(project)
