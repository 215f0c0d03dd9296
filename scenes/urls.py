from django.urls import path

from scenes import views
from scenes.endpoints import collection, drawing, work

PAGES = "p/<slug:slug>/models/scene"
API = "api/v1/projects/<slug:slug>/scenes"

urlpatterns = [
    path("scenes/", views.draw, name="scenes"),
    path("scenes/learned/", views.learned, name="scenes-learned"),
    path(f"{PAGES}/", views.project_scenes, name="project-scenes"),
    path(f"{PAGES}/draw/", views.project_draw, name="project-drawing"),
    path(f"{PAGES}/learned/", views.project_learned, name="project-scenes-learned"),
    path(f"{PAGES}/stories/", views.add_stories, name="scene-stories"),
    path(f"{PAGES}/study/", views.start_study, name="scene-study"),
    path(f"{PAGES}/close/", views.close_tasks, name="close-scene-tasks"),
    path(f"{PAGES}/import/", views.import_scenes, name="scene-import"),
    path("p/<slug:slug>/work/scenes/", views.work, name="scene-work"),
    path("api/v1/scenes", drawing.Scenes.as_view(), name="api-scenes"),
    path("api/v1/scenes/picture", drawing.ScenePicture.as_view(), name="api-scene-picture"),
    path(API, collection.ProjectScenes.as_view(), name="api-project-scenes"),
    path(f"{API}/drawing", drawing.ProjectDrawing.as_view(), name="api-project-drawing"),
    path(f"{API}/search", collection.SceneSearch.as_view(), name="api-scene-search"),
    path(f"{API}/study", collection.SceneStudy.as_view(), name="api-scene-study"),
    path(f"{API}/tasks", collection.SceneTasks.as_view(), name="api-scene-tasks"),
    path(f"{API}/next", work.NextSceneTask.as_view(), name="api-next-scene-task"),
    path(f"{API}/tasks/<int:task_id>/submit", work.SubmitSceneTask.as_view(), name="api-submit-scene-task"),
    path(f"{API}/tasks/<int:task_id>/skip", work.SkipSceneTask.as_view(), name="api-skip-scene-task"),
]
