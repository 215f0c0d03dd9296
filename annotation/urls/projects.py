from django.urls import path

from annotation.endpoints import projects as api
from annotation.views import projects

urlpatterns = [
    path("p/<slug:slug>/", projects.project, name="project"),
    path("p/<slug:slug>/overview/", projects.overview, name="overview"),
    path("p/<slug:slug>/settings/", projects.settings, name="settings"),
    path("p/<slug:slug>/settings/delete/", projects.delete, name="delete-project"),
    path("api/v1/projects", api.Projects.as_view(), name="api-projects"),
    path("api/v1/projects/<slug:slug>", api.OneProject.as_view(), name="api-project"),
]
