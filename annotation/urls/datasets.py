from django.urls import path, register_converter
from django.urls.converters import StringConverter

from annotation.endpoints import images as image_api
from annotation.endpoints import imports as import_api
from annotation.endpoints import releases as release_api
from annotation.views import images, releases


class PhotoName(StringConverter):
    regex = r"[0-9a-f]{64}(?:-preview|-thumb)?\.(?:jpg|png)"


register_converter(PhotoName, "photo")

API = "api/v1/projects/<slug:slug>"
urlpatterns = [
    path(f"{API}/photos/<photo:file_name>", image_api.PhotoFile.as_view(), name="api-photo"),
    path(f"{API}/images", image_api.Images.as_view(), name="api-images"),
    path(f"{API}/images/<int:image_id>", image_api.OneImage.as_view(), name="api-image"),
    path(f"{API}/uploads/<uuid:upload>", import_api.Upload.as_view(), name="api-upload"),
    path(f"{API}/imports", import_api.Imports.as_view(), name="api-imports"),
    path(f"{API}/releases", release_api.Releases.as_view(), name="api-releases"),
    path(f"{API}/releases/<int:number>/download", release_api.ReleaseFile.as_view(), name="api-release-file"),
    path("p/<slug:slug>/images/", images.images, name="images"),
    path("p/<slug:slug>/images/<int:image_id>/", images.image, name="image"),
    path("p/<slug:slug>/images/<int:image_id>/delete/", images.delete_image, name="delete-image"),
    path("p/<slug:slug>/import/", images.import_page, name="import"),
    path("p/<slug:slug>/releases/", releases.releases, name="releases"),
    path("p/<slug:slug>/releases/new/", releases.new_release, name="new-release"),
    path("p/<slug:slug>/releases/<int:number>/", releases.release, name="release"),
]
