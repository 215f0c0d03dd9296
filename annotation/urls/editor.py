from django.urls import path

from annotation.endpoints import suggestions
from annotation.views import work

urlpatterns = [
    path("api/v1/assignments/<int:assignment_id>/hint", suggestions.SentenceHint.as_view(), name="api-hint"),
    path(
        "api/v1/projects/<slug:slug>/completions", suggestions.CommonLabels.as_view(), name="api-completions"
    ),
    path(
        "api/v1/projects/<slug:slug>/suggestions", suggestions.Suggestions.as_view(), name="api-suggestions"
    ),
    path("p/<slug:slug>/work/", work.work, name="work"),
    path("p/<slug:slug>/models/suggestions/", work.suggestions, name="suggestion-report"),
]
