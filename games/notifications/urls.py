from django.urls import path

from . import views

urlpatterns = [
    path("notices/", views.notices, name="notices"),
    path("notices/count/", views.count, name="notices_count"),
    path("unsubscribe/<str:token>/", views.unsubscribe, name="unsubscribe"),
]
