from django.urls import path

from . import views

urlpatterns = [path("dice/check/", views.check_dice, name="check_dice")]
