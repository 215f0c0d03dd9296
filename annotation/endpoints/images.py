from django.http import HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404
from msgspec import Struct
from rest_framework.request import Request

from annotation.actions.removal import delete_images
from annotation.models.images import Image, photo_key
from annotation.queries.graphs import merged_records
from scenegraph.records import ImageRecord
from workspace.access import Can
from workspace.api import Page, Paging, ProjectEndpoint, no_content, reply
from workspace.files import send_file
from workspace.models.projects import Project
from workspace.schema import documented


class ImageOut(Struct):
    id: int
    url: str | None
    standing: str
    # As a release would have it now.
    record: ImageRecord


def _described(project: Project, images: list[Image]) -> list[ImageOut]:
    records = merged_records(project, Image.objects.filter(pk__in=[image.pk for image in images]))
    return [
        ImageOut(image.pk, image.photo_url() if image.digest else None, image.standing, record)
        for image, record in records
    ]


class Images(ProjectEndpoint):
    needs = Can.READ

    @documented(Page[ImageOut], query=Paging)
    def get(self, request: Request, slug: str) -> HttpResponse:
        """List the images with their sentences and merged graphs."""
        images, after = self.query(Paging).cut(self.project.images.only("pk", "project"))
        return reply(Page(_described(self.project, images), after))


class OneImage(ProjectEndpoint):
    needs = {"GET": Can.READ, "DELETE": Can.MANAGE}

    @documented(ImageOut)
    def get(self, request: Request, slug: str, image_id: int) -> HttpResponse:
        """One image with its sentences and merged graph."""
        return reply(_described(self.project, [get_object_or_404(self.project.images, pk=image_id)])[0])

    @documented()
    def delete(self, request: Request, slug: str, image_id: int) -> HttpResponse:
        """Delete an image with its sentences and graphs. Releases already made keep them."""
        image = get_object_or_404(self.project.images, pk=image_id)
        delete_images(self.project, self.project.images.filter(pk=image.pk))
        return no_content()


class PhotoFile(ProjectEndpoint):
    needs = Can.SEE

    @documented("image/*")
    def get(self, request: Request, slug: str, file_name: str) -> HttpResponseBase:
        """A photo, at the address that a task or an image gives. Its name is its hash, so it can't be guessed."""
        return send_file(request, photo_key(self.project, file_name))
