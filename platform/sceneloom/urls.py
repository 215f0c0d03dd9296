from django.urls import include, path

from annotation.urls.work import socket_patterns

__all__ = ["socket_patterns", "urlpatterns"]

urlpatterns = [
    path("", include(module))
    for module in (
        "annotation.urls",
        "workspace.urls",
        "parsing.urls",
        "retrieval.urls",
        "scenes.urls",
        "scenes.rooms.urls",
        "sceneloom.workflow_urls",
        "sceneloom.operations_urls",
    )
]
