from django.apps import AppConfig


class ReviewsConfig(AppConfig):
    name = "games.reviews"
