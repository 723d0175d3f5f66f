from django.urls import path

from . import views

urlpatterns = [
    path("tournaments/", views.index, name="tournaments"),
    path("tournaments/new/", views.new, name="tournament_new"),
    path("tournaments/<int:tournament_id>/", views.page, name="tournament"),
    path("tournaments/<int:tournament_id>/qr.svg", views.qr_code, name="tournament_qr"),
    path("tournaments/<int:tournament_id>/standings.csv", views.download, name="tournament_csv"),
    path("tournaments/<int:tournament_id>/join/", views.join, name="tournament_join"),
    path("tournaments/<int:tournament_id>/withdraw/", views.withdraw, name="tournament_withdraw"),
    path("tournaments/<int:tournament_id>/start/", views.start, name="tournament_start"),
    path("tournaments/<int:tournament_id>/cancel/", views.cancel, name="tournament_cancel"),
]
