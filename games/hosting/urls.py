from django.contrib import admin
from django.urls import path

from . import views

urlpatterns = [path("backup/", admin.site.admin_view(views.backup), name="download_backup")]
