from django.urls import path

from . import views

urlpatterns = [
    path("following/", views.following, name="following"),
    path("names/", views.complete_name, name="complete_name"),
]
