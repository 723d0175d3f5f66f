"""A season's page, its download, and its dates."""

from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from accounts.decorators import SignedInRequest
from config.forms.handling import handle, posted
from config.http import spreadsheets
from games import catalog
from games.groups import seasons
from games.groups.forms import SeasonForm
from games.groups.ladder import Ladder, Row
from games.groups.models import Season
from games.groups.pages import leader_view, member_view, show
from games.models import Member


@member_view
def season_page(request: SignedInRequest, member: Member, season_id: int | None = None) -> HttpResponse:
    every = list(member.group.seasons.all())
    season = _season(member, season_id) if season_id is not None else seasons.current(every)
    ladder = Ladder(member.group, every)
    others = [(each, _by_game(ladder.podiums(each))) for each in every if each != season]
    standings = [(game, rows) for game, rows in _by_game(ladder.standings(season)) if rows]
    context = {"season": season, "standings": standings, "others": others, "has_bots": ladder.has_bots}
    return show(request, member, "groups/season.html", **context)


@member_view
def download(request: SignedInRequest, member: Member, season_id: int) -> HttpResponse:
    season = _season(member, season_id)
    rows: list[list[object]] = [[_("Game"), _("Rank"), _("Player"), _("Rating"), _("Played"), _("Won")]]
    for game, standings in _by_game(Ladder(member.group, [season]).standings(season)):
        rows += [
            [game.title, row.rank, spreadsheets.as_text(row.name), row.rating, row.matches, row.wins]
            for row in standings
        ]
    return spreadsheets.download(f"season-{season.first_day}.csv", rows)


@leader_view
def dates(request: SignedInRequest, member: Member, season_id: int | None = None) -> HttpResponse:
    season = _season(member, season_id) if season_id is not None else None
    initial = {"first_day": season.first_day, "last_day": season.last_day} if season else {}
    form = SeasonForm(posted(request), initial=initial)

    def save() -> HttpResponse:
        saved = seasons.set_dates(request.user, member.group_id, season_id, **form.cleaned_data)
        return redirect("group_season", member.group_id, saved.pk)

    return handle(form, save, lambda: show(request, member, "groups/dates.html", form=form, season=season))


def _season(member: Member, season_id: int) -> Season:
    if season := member.group.seasons.filter(pk=season_id).first():
        return season
    raise Http404


def _by_game(rows: dict[str, list[Row]]) -> list[tuple[catalog.Game, list[Row]]]:
    return [(catalog.GAMES[slug], each) for slug, each in rows.items()]
