from django.urls import include, path

from .views import members, play, seasons, settings

of_a_group = [
    path("", play.group_page, name="group"),
    path("challenge/<slug:game>/", play.challenge, name="group_challenge"),
    path("tournament/", play.start_tournament, name="group_tournament"),
    path("members/", members.members, name="group_members"),
    path("members/<int:user_id>/", members.change_member, name="group_change_member"),
    path("renew/", members.renew_invite, name="group_renew"),
    path("leave/", members.leave, name="group_leave"),
    path("seasons/", seasons.season_page, name="group_season"),
    path("seasons/<int:season_id>/", seasons.season_page, name="group_season"),
    path("seasons/<int:season_id>/standings.csv", seasons.download, name="group_season_csv"),
    path("seasons/<int:season_id>/dates/", seasons.dates, name="group_season_dates"),
    path("seasons/new/", seasons.dates, name="group_season_dates"),
    path("chat/", settings.chat, name="group_chat"),
    path("settings/", settings.settings, name="group_settings"),
    path("settings/close/", settings.close, name="group_close"),
    path("settings/<slug:game>/", settings.usual, name="group_usual"),
]

urlpatterns = [
    path("groups/", play.index, name="groups"),
    path("groups/invite/<slug:token>/", play.invite, name="group_invite"),
    path("groups/<int:group_id>/", include(of_a_group)),
]
