from django.urls import path

from annotation.views import work

urlpatterns = [path("p/<slug:slug>/work/", work.work, name="work")]
