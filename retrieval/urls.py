from django.urls import path

from retrieval import endpoints, views

urlpatterns = [
    path("api/v1/projects/<slug:slug>/search", endpoints.Search.as_view(), name="api-search"),
    path("api/v1/projects/<slug:slug>/index", endpoints.PhotoIndexing.as_view(), name="api-index"),
    path("p/<slug:slug>/search/", views.search_page, name="search"),
    path("p/<slug:slug>/search/index/", views.index_photos, name="index-photos"),
]
