from django.urls import path

from .views import home, invites, lists, opening, seats, table

urlpatterns = [
    path("", home.home, name="home"),
    path("next/", home.next_match, name="next_match"),
    path("lobby/", lists.lobby, name="lobby"),
    path("matches/", lists.browse, name="browse"),
    path("play/", opening.quick_play, name="quick_play"),
    path("challenge/", opening.challenge, name="challenge"),
    path("tables/new/", opening.new_table, name="table_new"),
    path("tables/<int:match_id>/", table.refresh, name="table"),
    path("tables/<int:match_id>/join/", seats.join, name="table_join"),
    path("tables/<int:match_id>/leave/", seats.leave, name="table_leave"),
    path("tables/<int:match_id>/cancel/", seats.cancel, name="table_cancel"),
    path("tables/<int:match_id>/bots/", seats.add_bot, name="table_add_bot"),
    path("tables/<int:match_id>/stay/", seats.stay, name="table_stay"),
    path("invite/<slug:token>/", invites.invite, name="invite"),
    path("matches/<int:match_id>/rematch/", opening.rematch, name="rematch"),
]
