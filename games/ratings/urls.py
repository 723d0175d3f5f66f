from django.urls import path

from .views import leaderboard, profile

urlpatterns = [
    path("leaderboard/", leaderboard.leaderboard, name="leaderboard"),
    path("leaderboard/<slug:game>/", leaderboard.leaderboard, name="leaderboard"),
    path("ratings/", leaderboard.ratings_explained, name="ratings_explained"),
    path("players/<str:username>/", profile.profile_page, name="profile"),
]
