from django.urls import path

from . import views

urlpatterns = [
    path("matches/<int:match_id>/chat/", views.chat_page, name="chat"),
    path("matches/<int:match_id>/chat/refresh/", views.refresh, name="chat_refresh"),
]
