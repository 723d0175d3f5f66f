from django.urls import path

from . import views

urlpatterns = [
    # config/logs.py hides what follows "invite/".
    path("invite/site/<slug:token>/", views.signup_link, name="signup_link"),
]
