from django.urls import path

from games.exercises.board import routes

from . import retry, views

urlpatterns = [
    path("matches/<int:match_id>/review/", views.review_page, name="review"),
    *routes("matches/<int:match_id>/review/<int:at>/", retry.Retry, "retry"),
]
