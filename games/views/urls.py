"""Each module keeps its own routes beside its views."""

from . import (
    blocks,
    chat,
    computer,
    leaderboard,
    match,
    notices,
    personal_data,
    poll,
    profile,
    record_viewer,
    records,
    replay,
    report,
    review,
    rules,
    taps,
    vacation,
)
from .finding import urls as finding

urlpatterns = [
    *match.urlpatterns,
    *taps.urlpatterns,
    *finding.urlpatterns,
    *blocks.urlpatterns,
    *chat.urlpatterns,
    *computer.urlpatterns,
    *leaderboard.urlpatterns,
    *notices.urlpatterns,
    *personal_data.urlpatterns,
    *poll.urlpatterns,
    *profile.urlpatterns,
    *record_viewer.urlpatterns,
    *records.urlpatterns,
    *replay.urlpatterns,
    *report.urlpatterns,
    *review.urlpatterns,
    *rules.urlpatterns,
    *vacation.urlpatterns,
]
