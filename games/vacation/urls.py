from django.urls import path

from . import views

urlpatterns = [
    path("settings/vacation/", views.vacation_page, name="vacation"),
]
