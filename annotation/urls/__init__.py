from annotation.urls import crowd, datasets, editor, projects, work

# The worker API comes first, because it is asked for most and patterns are tried in order.
urlpatterns = [
    *work.urlpatterns,
    *editor.urlpatterns,
    *projects.urlpatterns,
    *datasets.urlpatterns,
    *crowd.urlpatterns,
]
