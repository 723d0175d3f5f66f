from django.urls import include, path

from .views import entry, pages, running, setting_up, watching

of_a_tournament = [
    path("", watching.page, name="tournament"),
    path("state/", watching.state, name="tournament_state"),
    path("tables/", watching.tables, name="tournament_tables"),
    path("crosstable/", pages.crosstable, name="tournament_crosstable"),
    path("history/", pages.history, name="tournament_history"),
    path("qr.svg", pages.qr_code, name="tournament_qr"),
    path("standings.csv", pages.download, name="tournament_csv"),
    path("join/", entry.join, name="tournament_join"),
    path("withdraw/", entry.withdraw, name="tournament_withdraw"),
    path("edit/", setting_up.edit, name="tournament_edit"),
    path("start/", running.start, name="tournament_start"),
    path("cancel/", running.cancel, name="tournament_cancel"),
    path("end-series/", running.end_series, name="tournament_end_series"),
    path("next-round/", running.next_round, name="tournament_next_round"),
    path("pause/", running.pause, name="tournament_pause"),
    path("resume/", running.resume, name="tournament_resume"),
    path("finish/", running.finish, name="tournament_finish"),
    path("players/", running.players, name="tournament_players"),
    path("tables/<int:round_number>/<int:number>/", running.result, name="tournament_result"),
]

urlpatterns = [
    path("tournaments/", pages.index, name="tournaments"),
    path("tournaments/new/", setting_up.new, name="tournament_new"),
    path("tournaments/new/advice/", setting_up.advice, name="tournament_advice"),
    path("tournaments/series/<int:series_id>/", pages.series_page, name="series"),
    path("tournaments/<int:tournament_id>/", include(of_a_tournament)),
]
