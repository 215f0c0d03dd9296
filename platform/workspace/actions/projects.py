from django.core.exceptions import ValidationError
from django.utils.text import slugify

from scenegraph.errors import InputError
from workspace import sql
from workspace.actions.members import set_role
from workspace.models.people import User
from workspace.models.projects import Project, Role


def create_project(name: str, slug: str | None = None, owner: User | None = None) -> Project:
    with sql.write_transaction():
        project = Project(name=name.strip(), slug=_free_slug(name) if slug is None else slug)
        try:
            project.full_clean()
        except ValidationError as error:
            field, messages = next(iter(error.message_dict.items()))
            raise InputError(
                f"“{getattr(project, field)}” can't be a project's {field}. {messages[0]}"
            ) from None
        project.save()
        if owner:
            set_role(project, owner, Role.OWNER)
    return project


def find_or_create_project(slug: str) -> Project:
    with sql.write_transaction():
        return Project.objects.filter(slug=slug).first() or create_project(slug, slug)


def _free_slug(name: str) -> str:
    stem = slugify(name)[:44] or "project"
    taken = set(Project.objects.filter(slug__startswith=stem).values_list("slug", flat=True))
    return next(
        slug for slug in [stem, *(f"{stem}-{n}" for n in range(2, len(taken) + 2))] if slug not in taken
    )


def next_revision(project: Project) -> int:
    """Number a change to the project's images. Call this first in the change's transaction.

    It locks the project's row until the commit, so changes happen one at a time and in the order of
    their numbers. Other locks follow in this order: member, slot, assignment.
    """
    statement = "UPDATE workspace_project SET revision = revision + 1 WHERE id = %s RETURNING revision"
    found = sql.rows(statement, project.pk)
    if not found:
        raise InputError("This project has been deleted.")
    project.revision = int(found[0][0])
    return project.revision
