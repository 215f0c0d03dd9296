from django.urls import path

from sceneloom import demo
from sceneloom.retraining import endpoints, views

MODEL = "p/<slug:slug>/models/<slug:kind>"
API_MODEL = "api/v1/projects/<slug:slug>/models/<slug:kind>"

urlpatterns = [
    path("demo/", demo.new_demo, name="new-demo"),
    path("p/<slug:slug>/models/", views.models, name="models"),
    path(f"{MODEL}/retrain/", views.retrain, name="retrain"),
    path(f"{MODEL}/schedule/", views.schedule, name="retraining-schedule"),
    path(f"{MODEL}/<int:version>/", views.model_version, name="model-version"),
    path(f"{MODEL}/<int:version>/promote/", views.promote, name="promote"),
    path(f"{MODEL}/<int:version>/roll-back/", views.roll_back, name="roll-back"),
    path(API_MODEL, endpoints.OneModel.as_view(), name="api-model"),
    path(f"{API_MODEL}/<int:version>", endpoints.OneVersion.as_view(), name="api-model-version"),
    path(f"{API_MODEL}/<int:version>/promotion", endpoints.Promotion.as_view(), name="api-promotion"),
]
