from django.contrib import admin
from django.urls import path

from . import views

urlpatterns = [
    path("first-run/", views.make_admin, name="first_run_admin"),
    path("first-run/site/", admin.site.admin_view(views.set_up_site), name="first_run_site"),
    # config/logs.py hides what follows "first-run/".
    path("first-run/<str:token>/", views.open_link, name="first_run_link"),
]
