from django.urls import path

from .views import match, record_viewer, records, replay, rules

urlpatterns = [
    path("matches/<int:match_id>/act/", match.act, name="match_act"),
    path("matches/<int:match_id>/leave/", match.leave, name="match_leave"),
    path("matches/<int:match_id>/take-back/", match.take_back, name="match_take_back"),
    path("matches/<int:match_id>/log/", match.log_page, name="match_log"),
    path("matches/<int:match_id>/pictures/", match.pictures, name="match_pictures"),
    path("matches/<int:match_id>/extras/", match.extras, name="match_extras"),
    path("records/", record_viewer.open_record, name="record_open"),
    path("records/<slug:key>/", record_viewer.view_record, name="record_view"),
    path("dice/", records.about_dice, name="dice"),
    path("matches/<int:match_id>/dice/", records.match_dice, name="match_dice"),
    path("matches/<int:match_id>/record/", records.download, name="match_record"),
    path("matches/<int:match_id>/replay/", replay.replay_match, name="replay"),
    path("rules/", rules.rules_index, name="rules_index"),
    path("rules/<slug:game>/", rules.rules, name="rules"),
    path("matches/<int:match_id>/why/", match.why, name="match_why"),
    path("matches/<int:match_id>/preview/", match.preview, name="match_preview"),
]
