"""Making reports, and closing them."""

from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Count, Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import mentions, names
from accounts.models import User
from config import rate_limits
from config.refusals import Conflict, Invalid, NotFound, TooMany
from games import permissions
from games.chat.models import Message
from games.groups import membership
from games.models import Group, Match
from games.notifications import outbox
from games.services.locking import no_such_match
from games.tournaments.locking import find_visible
from games.tournaments.models import Tournament

from . import audit, rights, waiting_reports
from .models import Act, Report

MAX_REPORTS_PER_HOUR = 10
MAX_OPEN_REPORTS = 30

Topic = Report.Topic
TOPICS = {
    Report.Kind.MATCH: [Topic.CHEATING, Topic.STALLING, Topic.ABUSE, Topic.NAME, Topic.FAULT, Topic.OTHER],
    Report.Kind.PLAYER: [Topic.CHEATING, Topic.STALLING, Topic.ABUSE, Topic.NAME, Topic.OTHER],
    Report.Kind.MESSAGE: [Topic.ABUSE, Topic.CHEATING, Topic.OTHER],
    Report.Kind.TOURNAMENT: [Topic.NAME, Topic.CHEATING, Topic.FAULT, Topic.OTHER],
    Report.Kind.ANSWER: [Topic.DECISION],
}


class Subject(NamedTuple):
    """What a report is about. The `about_*` functions refuse one that the reporter may not see."""

    kind: Report.Kind
    player: User | None = None
    match: Match | None = None
    message: Message | None = None
    tournament: Tournament | None = None


def about_match(reporter: User, match_id: int) -> Subject:
    match = Match.objects.filter(pk=match_id).first()
    if match is None or not permissions.may_see_match(reporter, match):
        raise no_such_match()
    return Subject(Report.Kind.MATCH, match=match)


def about_tournament(reporter: User, tournament_id: int, invite: str) -> Subject:
    """The report is also about its organiser, who therefore cannot read it."""
    tournament = find_visible(tournament_id, reporter, invite)
    return Subject(Report.Kind.TOURNAMENT, tournament.organiser, tournament=tournament)


def about_player(reporter: User, name: str) -> Subject:
    player = None if reporter.is_child else names.find_user(name)
    if player is None:
        raise NotFound("no_such_player", _("There is no player with that name."))
    if player == reporter:
        raise Invalid("report_oneself", _("You cannot report yourself."))
    return Subject(Report.Kind.PLAYER, player)


def about_own_case(reporter: User) -> Subject:
    if not reporter.off_ladder:
        raise Conflict("nothing_to_answer", _("You are on the ladder, so there is no decision to answer."))
    return Subject(Report.Kind.ANSWER, reporter)


def about_message(reporter: User, message_id: int) -> Subject:
    readable = Message.objects.filter(pk=message_id, match__seats__user=reporter, hidden=False)
    message = readable.select_related("author", "match").first()
    if message is None:
        raise NotFound("no_such_message", _("There is no such message, or a moderator has hidden it."))
    if message.author == reporter:
        raise Invalid("report_oneself", _("You cannot report yourself."))
    return Subject(Report.Kind.MESSAGE, message.author, message.match, message)


@transaction.atomic
def file(reporter: User, subject: Subject, topic: str, text: str = "") -> Report:
    User.objects.locked(reporter.pk)  # So that a double click makes one report.
    waiting = reporter.reports_made.filter(status=Report.Status.OPEN)
    if waiting.filter(**subject._asdict()).exists():
        raise Conflict("already_reported", _("You have already reported this. A moderator will look at it."))
    if waiting.count() >= MAX_OPEN_REPORTS:
        message = _("You already have %(limit)d reports waiting. Please wait for the moderators' answers.")
        raise TooMany("too_many_reports", message % {"limit": MAX_OPEN_REPORTS}, retry_after=3600)
    message = _("You can send %(limit)d reports an hour. Please try again later.")
    rate_limits.enforce(f"report:{reporter.pk}", MAX_REPORTS_PER_HOUR, 3600, "too_many_reports", message)
    report = Report.objects.create(reporter=reporter, topic=topic, text=text, **subject._asdict())
    waiting_reports.report_filed(report)
    if group := group_to_tell(reporter, subject):
        leaders = group.leaders.exclude(pk__in=[reporter.pk, *(each.pk for each in accused(report))])
        membership.tell(leaders, group, "report", match=report.match_id)
    return report


def group_to_tell(reporter: User, subject: Subject) -> Group | None:
    """Its leaders learn that there is a report which concerns a child, but not from whom."""
    place = subject.match or subject.tournament
    concerned = [reporter, *(subject.match.people if subject.match else ())]
    return place.group if place and any(each.is_child for each in concerned) else None


def authorise(moderator: User, report: Report) -> bool:
    involved = Report.objects.filter(rights.reports_involving(moderator), pk=report.pk).exists()
    return rights.authorise(moderator, involved=involved)


def accused(report: Report) -> list[User]:
    """The reported player, or else the other players of the reported match."""
    if report.player:
        return [report.player]
    seats = report.match.seating if report.match else []
    return [seat.user for seat in seats if seat.user and seat.user != report.reporter]


def counts_for(reporter: User, moderator: User) -> dict[str, int]:
    """How many reports this player has sent and how many were upheld, to judge how reliable they are."""
    reports = rights.readable_reports(moderator).filter(reporter=reporter)
    return reports.aggregate(sent=Count("pk"), upheld=Count("pk", filter=Q(status=Report.Status.UPHELD)))


@transaction.atomic
def close(moderator: User, report_id: int, reason: str, *, upheld: bool, tell_reason: bool = True) -> None:
    """Decide a report and notify its author. Pass `tell_reason=False` if the reason is for someone else."""
    report = Report.objects.select_for_update(no_key=True).get(pk=report_id)
    own_case = authorise(moderator, report)
    if report.status != Report.Status.OPEN:
        raise Conflict("report_closed", _("This report has already been answered."))
    report.status = Report.Status.UPHELD if upheld else Report.Status.DISMISSED
    report.closed_at = timezone.now()
    report.save(update_fields=["status", "closed_at"])
    act = Act.UPHOLD if upheld else Act.DISMISS
    entry = audit.record(
        moderator, act, reason, report=report, player=report.player, match=report.match, own_case=own_case
    )
    params = {"upheld": upheld, "reason": entry.reason if tell_reason else ""}
    outbox.tell(report.reporter, "report_answered", params, report.match, about=report.player)
    waiting_reports.report_closed(report)


def export(user: User) -> list[dict[str, Any]]:
    """The reports that this user made, for their data download."""
    reports = user.reports_made.order_by("pk").values(
        "created_at", "kind", "topic", "text", "status", "match"
    )
    return [{**report, "text": mentions.to_names(report["text"])} for report in reports]


def erase(user: User) -> None:
    """Erase the text of the reports by or about a user whose account is being deleted."""
    Report.objects.filter(Q(reporter=user) | Q(player=user)).update(text="")
