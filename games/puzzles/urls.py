from django.urls import path
from django.views.generic import RedirectView

from games.exercises.board import routes

from . import views

urlpatterns = [
    path("puzzles/", RedirectView.as_view(pattern_name="rules_index"), name="puzzles_index"),
    path("puzzles/<slug:game>/", views.todays, name="puzzles"),
    *routes("puzzles/<slug:game>/<int:number>/", views.PuzzleBoard, "puzzle"),
]
