from django.urls import path

from annotation.views import standing

urlpatterns = [
    path("study/<str:code>/", standing.enter_study, name="study-entry"),
    path("p/<slug:slug>/work/standing/", standing.standing, name="standing"),
]
