from django.urls import path

from . import views

urlpatterns = [
    path("leaderboard/", views.leaderboard, name="leaderboard"),
    path("leaderboard/<slug:game>/", views.leaderboard, name="leaderboard"),
    path("ratings/", views.ratings_explained, name="ratings_explained"),
    path("players/<str:username>/", views.profile_page, name="profile"),
]
