from django.urls import path

from parsing import endpoints, views

urlpatterns = [
    path("parse/", views.parse, name="parse"),
    path("p/<slug:slug>/models/parser/try/", views.project_parse, name="project-parse"),
    path("api/v1/parse", endpoints.Parse.as_view(), name="api-parse"),
    path("api/v1/projects/<slug:slug>/parse", endpoints.ProjectParse.as_view(), name="api-project-parse"),
]
