from django.urls import path

from . import views

urlpatterns = [
    path("matches/<int:match_id>/review/", views.review_page, name="review"),
]
