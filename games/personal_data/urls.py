from django.urls import path

from . import views

urlpatterns = [
    path("settings/data/", views.overview, name="personal_data"),
    path("settings/data/download/", views.download, name="download_data"),
    path("settings/data/delete/", views.delete, name="delete_account"),
]
