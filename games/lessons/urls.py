from django.urls import path
from django.views.generic import RedirectView

from games.exercises.board import routes

from . import views

urlpatterns = [
    path("learn/", RedirectView.as_view(pattern_name="rules_index"), name="learn_index"),
    path("learn/<slug:game>/", views.next_step, name="learn"),
    *routes("learn/<slug:game>/<int:number>/", views.Lesson, "lesson"),
]
