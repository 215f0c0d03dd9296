from django.urls import path

from scenes.rooms import views

urlpatterns = [
    path("rooms/", views.rooms, name="rooms"),
    path("api/v1/rooms", views.Rooms.as_view(), name="api-rooms"),
]
