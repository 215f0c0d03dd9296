from django.urls import path, register_converter
from django.urls.converters import StringConverter

from annotation.endpoints import explorer as explorer_api
from annotation.endpoints import images as image_api
from annotation.endpoints import imports as import_api
from annotation.endpoints import releases as release_api
from annotation.views import images, imports, releases, vocabulary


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
    path(f"{API}/releases/<int:number>", release_api.OneRelease.as_view(), name="api-release"),
    path(f"{API}/releases/<int:number>/exports", release_api.Exports.as_view(), name="api-exports"),
    path(f"{API}/vocabulary", explorer_api.Vocabulary.as_view(), name="api-vocabulary"),
    path(f"{API}/vocabulary/duplicates", explorer_api.MergeProposals.as_view(), name="api-duplicates"),
    path(f"{API}/vocabulary/kept", explorer_api.FilterPreview.as_view(), name="api-filter-preview"),
    path(f"{API}/gains", explorer_api.Gains.as_view(), name="api-gains"),
    path(f"{API}/aliases", explorer_api.Aliases.as_view(), name="api-aliases"),
    path(f"{API}/aliases/<int:alias_id>", explorer_api.OneAlias.as_view(), name="api-alias"),
    path("p/<slug:slug>/images/charts/", vocabulary.charts, name="charts"),
    path("p/<slug:slug>/images/vocabulary/", vocabulary.vocabulary, name="vocabulary"),
    path("p/<slug:slug>/images/vocabulary/duplicates/", vocabulary.duplicates, name="duplicates"),
    path("p/<slug:slug>/images/vocabulary/merge/", vocabulary.merge, name="merge-labels"),
    path("p/<slug:slug>/images/vocabulary/<int:alias_id>/undo/", vocabulary.unmerge, name="unmerge-label"),
    path("p/<slug:slug>/images/", images.images, name="images"),
    path("p/<slug:slug>/images/<int:image_id>/", images.image, name="image"),
    path("p/<slug:slug>/images/<int:image_id>/delete/", images.delete_image, name="delete-image"),
    path("p/<slug:slug>/import/", imports.import_page, name="import"),
    path("p/<slug:slug>/import/<int:preview_id>/", imports.confirm_import, name="confirm-import"),
    path("p/<slug:slug>/releases/", releases.releases, name="releases"),
    path("p/<slug:slug>/releases/new/", releases.new_release, name="new-release"),
    path("p/<slug:slug>/releases/<int:number>/", releases.release, name="release"),
    path("p/<slug:slug>/releases/<int:number>/export/", releases.export, name="export-release"),
    path("p/<slug:slug>/releases/<int:number>/publish/", releases.publish, name="publish-release"),
    path("datasets/<slug:slug>/<int:number>/", releases.public_release, name="public-release"),
    path("datasets/<slug:slug>/<int:number>/download", releases.public_download, name="public-download"),
]
