"""Deleting images and projects."""

from uuid import uuid4

from django.core.files.storage import default_storage
from django.db.models import QuerySet

from annotation.label_index import delete_index
from annotation.models.images import DeletedImage, Image
from annotation.models.tasks import Slot
from scenegraph.progress import Progress
from workspace.actions.jobs import cancel_job, start_job
from workspace.actions.projects import next_revision
from workspace.files import delete_folder
from workspace.models.jobs import Job
from workspace.models.projects import Project
from workspace.sql import write_transaction

BATCH = 100


def delete_images(project: Project, images: QuerySet[Image]) -> None:
    """Their photos, sentences and graphs go. Workers keep their credit, and releases don't change."""
    while batch := list(images.defer("graph")[:BATCH]):
        ids = [image.pk for image in batch]
        with write_transaction():
            revision = next_revision(project)
            DeletedImage.objects.bulk_create(
                DeletedImage(project=project, image_id=pk, revision=revision) for pk in ids
            )
            Slot.objects.filter(image__in=ids).delete()
            project.assignments.filter(image__in=ids).update(draft="", text="", graph=None, suggestion=None)
            Image.objects.filter(pk__in=ids).delete()
        delete_photo_files(batch)


def delete_photo_files(images: list[Image]) -> None:
    from vision.store import regions_key  # It imports NumPy.

    for image in images:
        if image.digest:
            for key in {image.file_key(), image.file_key("preview"), image.file_key("thumb")}:
                default_storage.delete(key)
            default_storage.delete(regions_key(image.project, image.digest))


def delete_project(project: Project) -> None:
    """Close the project to everyone at once, and leave the slow part to a job."""
    with write_transaction():
        # No URL can spell this slug, and the old one is free again.
        Project.objects.filter(pk=project.pk).update(
            slug=f"{Project.DELETED}{uuid4().hex}", public_search=False
        )
        project.members.update(removed=True)
        project.invites.all().delete()
        for job in project.jobs.filter(state__in=Job.UNFINISHED):
            cancel_job(job)
        start_job("delete", project)


def purge_project(project: Project, progress: Progress) -> None:
    progress("Deleting")
    delete_images(project, project.images.all())
    while ids := list(project.assignments.values_list("pk", flat=True)[: BATCH * 10]):
        project.assignments.filter(pk__in=ids).delete()
    delete_folder(project.file_key(""))
    delete_index(project)
    project.delete()
