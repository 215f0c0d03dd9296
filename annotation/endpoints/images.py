from bisect import bisect_right

from django.http import HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404
from msgspec import Struct, defstruct
from msgspec.structs import fields
from rest_framework.request import Request

from annotation.actions.removal import delete_images
from annotation.label_index import current_index
from annotation.models.images import Image, photo_key
from annotation.queries.explorer import ImageFilter, matching_images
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


ImageQuery = defstruct(
    "ImageQuery",
    [(field.name, field.type, field.default) for shape in (Paging, ImageFilter) for field in fields(shape)],
)


def _described(project: Project, images: list[Image]) -> list[ImageOut]:
    records = merged_records(project, Image.objects.filter(pk__in=[image.pk for image in images]))
    return [
        ImageOut(image.pk, image.photo_url() if image.digest else None, image.standing, record)
        for image, record in records
    ]


class Images(ProjectEndpoint):
    needs = Can.READ

    @documented(Page[ImageOut], query=ImageQuery)
    def get(self, request: Request, slug: str) -> HttpResponse:
        """List the images with their sentences and merged graphs. An image must pass every filter given."""
        paging, images_asked = self.query(Paging), self.project.images.only("pk", "project")
        if wanted := self.query(ImageFilter):
            with current_index(self.project) as index:
                ids = matching_images(index, wanted)
            start = bisect_right(ids, paging.after)
            images_asked = images_asked.filter(pk__in=ids[start : start + paging.limit + 1])
        images, after = paging.cut(images_asked)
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
