from django.urls import path

from . import views

urlpatterns = [path("settings/tokens/bot/", views.declare, name="declare_bot")]
