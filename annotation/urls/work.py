from django.urls import path

from annotation.consumers import DescribeSocket
from annotation.endpoints import work

urlpatterns = [
    path("api/v1/projects/<slug:slug>/next", work.NextTask.as_view(), name="api-next"),
    path("api/v1/assignments/<int:assignment_id>/submit", work.Submit.as_view(), name="api-submit"),
    path("api/v1/assignments/<int:assignment_id>/draft", work.Draft.as_view(), name="api-draft"),
    path("api/v1/assignments/<int:assignment_id>/check", work.CheckSentence.as_view(), name="api-check"),
    path("api/v1/assignments/<int:assignment_id>/skip", work.Skip.as_view(), name="api-skip"),
    path("api/v1/assignments/<int:assignment_id>/return", work.Return.as_view(), name="api-return"),
    path("api/v1/assignments/<int:assignment_id>/report", work.Report.as_view(), name="api-report"),
]
socket_patterns = [path("ws/projects/<slug:slug>/describe", DescribeSocket.as_asgi())]
