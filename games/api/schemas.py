"""What the API takes and gives. Fields may be added, but never renamed or removed."""

from collections.abc import Sequence
from datetime import date, datetime
from typing import Annotated, Any, Literal

from pydantic import (
    AwareDatetime,
    BaseModel,
    ConfigDict,
    Field,
    StrictBool,
    StrictInt,
    field_serializer,
    field_validator,
)

from games import catalog
from games.bots import ALL_LEVELS
from games.models import Clock, Status
from games.rules.house import read_faces, write_faces

_GOAL = "Of a short match: 1 or 2 grids in Otrixx, or a 5 in DiTiC. Null for the rulebook's."
_FACES = "Your own Otrixx dice, each a list of six faces. Null for the standard ones."
_GROUP = "The group whose members alone may play and watch. That makes it private, and not rated."
_IS_BOT = "Whether the account is labelled as a program's. False for the site's own computer."
_EXAMPLE_DIE = ["W", "P", "move", "flip", "joker", "joker"]

# Only letters, since a space or a slash would split a face once it is stored. The rules check the rest.
Face = Annotated[str, Field(pattern="^[A-Za-z]+$", max_length=20)]
Die = Annotated[list[Face], Field(min_length=1)]
RowId = Annotated[StrictInt, Field(ge=1, le=2**62)]


class Request(BaseModel):
    """A misspelt field is refused: ignoring it could open a public table for someone who asked otherwise."""

    model_config = ConfigDict(extra="forbid")


class SeatChoice(Request):
    colour: str | None = Field(None, max_length=1, description="By default, the first free one.")
    word: str | None = Field(None, max_length=64, description="For the dice: a-z, 0-9 and hyphens.")


class Terms(Request):
    game: str = Field(max_length=40, examples=list(catalog.GAMES))
    players: StrictInt = Field(2, ge=2, le=4, description="Seats at a table.")
    rated: StrictBool = True
    clock: Clock = Clock.THREE_DAYS
    private: StrictBool = False
    goal: StrictInt | None = Field(None, description=_GOAL)
    faces: list[Die] | None = Field(None, min_length=1, description=_FACES, examples=[[_EXAMPLE_DIE]])
    group_id: RowId | None = Field(None, alias="group", description=_GROUP)

    @field_serializer("faces")
    def _as_stored(self, faces: list[Die] | None) -> str:
        return write_faces(faces or ())


class ShownTerms(BaseModel):
    game: str
    players: int
    rated: bool
    clock: Clock
    private: bool
    goal: int | None = Field(description=_GOAL)
    faces: list[list[str]] | None = Field(description=_FACES)
    group: int | None = Field(description=_GROUP)

    @field_validator("faces", mode="before")
    @classmethod
    def _as_lists(cls, stored: str) -> Sequence[Sequence[str]] | None:
        return read_faces(stored) or None


class Opening(Terms, SeatChoice):
    bots: list[str] = Field([], max_length=3, description=f"Levels to seat, among {', '.join(ALL_LEVELS)}.")


class Joining(SeatChoice):
    invite: str | None = Field(None, max_length=64, description="A private table needs it.")
    only_rated: StrictBool = Field(
        False, description="Refuse if your joining would make a rated table casual."
    )


class Action(Request):
    seq: StrictInt = Field(description="The match's `seq` when you chose.")
    action: str = Field(max_length=200, examples=["place e5 WP", "draw"])


class Seat(BaseModel):
    colour: str
    username: str | None = Field(description="Null for the computer, a guest or a deleted account.")
    name: str = Field(description="What to show.")
    is_bot: bool = Field(False, description=_IS_BOT)
    bot: str | None = Field(description="The computer's level.")
    accepted: bool = Field(description="False while a challenge awaits its answer.")
    left: str | None = Field(description="Why the seat left: resigned, timeout, removed or excluded.")
    place: int | None = Field(description="Null unless the match has a result that counts.")


class Word(BaseModel):
    word: str
    by_server: bool


class Dice(BaseModel):
    method: str
    seed_hash: str
    seed: str | None = Field(description="Null until the match is over.")
    words: dict[str, Word] = Field(description="By colour: your own, and everyone's once the match is over.")


class MatchSummary(ShownTerms):
    id: int
    url: str
    rules: int
    status: Status
    casual_reason: str | None
    tournament: int | None
    paused: bool
    revision: int = Field(description="Rises with every visible change.")
    seq: int = Field(description="The number of events so far.")
    seats: list[Seat] = Field(description="The seats taken, in turn order.")
    you: str | None = Field(description="Your colour.")
    to_act: str | None
    deadline: datetime | None
    winners: list[str] | None
    created_at: datetime
    ended_at: datetime | None


class Match(MatchSummary):
    legal: list[str] = Field(description="Sorted. Empty unless you are to act.")
    events: list[str] = Field(description="Without hidden faces until the match is over.")
    continued_after: int = Field(description="How many first events are another match's. `dice` skips them.")
    takebacks: int = Field(description="How often a move was taken back, which shortens `events`.")
    replaced_by: int | None = Field(description="The match that takes its place, after a forfeit was undone.")
    position: dict[str, Any] | None = Field(description="As you may see it. Null before the start.")
    end_reason: str | None
    ending: str | None = Field(description="How it ended, in words for people.")
    invite: str | None = Field(description="Given to those seated at a private table that is still open.")
    dice: Dice


class Matches(BaseModel):
    items: list[MatchSummary]
    count: int


class Standing(BaseModel):
    rank: int
    username: str
    is_bot: bool = Field(False, description=_IS_BOT)
    rating: int
    matches: int
    wins: int
    trend: int = Field(description="The change over the last few matches.")
    provisional: bool


class Leaderboard(BaseModel):
    items: list[Standing]
    count: int


class Account(BaseModel):
    username: str
    is_bot: bool = Field(description=_IS_BOT)


class Puzzle(BaseModel):
    number: int
    kind: Literal["win", "best"] = Field(description="Win this turn, or find the best action.")
    goal: str | None = Field(description="For some of kind `best`: what the best action achieves, as a task.")
    record: str = Field(description="The match up to the position to solve.")
    answers: list[str] = Field(description="The accepted first actions, sorted.")


class NewTournament(Terms):
    name: str = Field(max_length=200)
    system: Literal["swiss", "round_robin"]
    rounds: StrictInt | None = Field(
        None, description="Of a Swiss: 1 to 20, by default 5. Otherwise ignored."
    )
    starts_at: AwareDatetime | None = Field(None, description="Without it, you start the tournament.")
    at_word: StrictBool = Field(False, description="You start each round, the first too.")
    allows_vacation: StrictBool = Field(True, description="Whether a vacation stops a slow clock.")
    real_boards: StrictBool = Field(False, description="No table gets a match, and you enter the results.")
    repeat: Literal["weekly", "monthly"] | None = Field(None, description="For staff and a group's leaders.")


class TournamentChange(NewTournament):
    """Fields that are left out stay as they are."""

    game: str = Field("", max_length=40, min_length=1)
    name: str = Field("", max_length=200)
    system: Literal["swiss", "round_robin"] = "swiss"
    moves_series: StrictBool = Field(False, description="A new `starts_at` moves the following dates too.")


class CallingOff(Request):
    ends_series: StrictBool = Field(False, description="Otherwise a series goes on with its next date.")


class OneEntrant(Request):
    player: str = Field(max_length=200, description="A `username`, or a `name` that you typed.")


class PlayersInPerson(Request):
    names: list[Annotated[str, Field(max_length=200)]] = Field([], max_length=256)
    usernames: list[Annotated[str, Field(max_length=200)]] = Field(
        [], max_length=256, description="Members of its group."
    )


class OneTable(Request):
    round: StrictInt = Field(ge=1, le=1000)
    table: StrictInt = Field(ge=1, le=1000)


class TableResult(OneTable):
    places: list[StrictInt | None] = Field(
        max_length=4, description="In the order of the table's `players`. Null for one who did not come."
    )


class Entering(Request):
    invite: str | None = Field(None, max_length=64, description="Needed for a private tournament.")


class TournamentSummary(ShownTerms):
    id: int
    url: str
    name: str
    organiser: str | None
    organiser_is_bot: bool = False
    system: str
    planned_rounds: int | None = Field(description="Null for a round robin that has not started.")
    status: Literal["open", "active", "finished", "cancelled"]
    starts_at: datetime | None
    ended_at: datetime | None
    end_reason: str | None = Field(description="Why it did not play all its rounds.")
    at_word: bool
    allows_vacation: bool
    paused: bool
    series: int | None
    repeat: str | None = Field(description="Weekly or monthly, while its series lasts.")


class TournamentTable(BaseModel):
    number: int
    players: list[str] = Field(description="Their names, in seat order.")
    match: int | None = Field(description="Null for a real board.")
    places: list[int | None] | None = Field(description="Null without a result. A forfeit's place is null.")


class Round(BaseModel):
    matches: list[int]
    byes: list[str | None]
    tables: list[TournamentTable]


class TournamentStanding(BaseModel):
    rank: int
    username: str | None = Field(description="Null for a deleted account, or a typed name.")
    name: str
    is_bot: bool = Field(False, description=_IS_BOT)
    points: float
    tie_breaks: list[float] = Field(description="Opponents' points, beaten opponents' points, and wins.")
    out: str | None = Field(
        description="Why they are no longer paired: withdrew, absent, removed or excluded."
    )


class OrganiserAct(BaseModel):
    at: datetime
    kind: str
    text: str
    undone: bool


class Tournament(TournamentSummary):
    acts: list[OrganiserAct] = Field(description="The organiser's latest 100, newest first.")
    invite: str | None = Field(description="Of a private one, for its organiser and players.")
    rounds: list[Round] = Field(description="Those that have started.")
    standings: list[TournamentStanding]


class Tournaments(BaseModel):
    items: list[TournamentSummary]
    count: int


class NewGroup(Request):
    name: str = Field(max_length=200)


class GroupInvite(Request):
    invite: str = Field("", max_length=64)


class GroupMember(BaseModel):
    username: str = Field(description="A child's is made by the site, and says nothing about them.")
    name: str
    is_bot: bool = Field(False, description=_IS_BOT)
    role: Literal["leader", "member", "child"]


class SeasonStanding(BaseModel):
    rank: int
    username: str | None = Field(description="Null for someone who has left since the season ended.")
    name: str
    rating: int
    matches: int
    wins: int


class Season(BaseModel):
    first_day: date
    last_day: date


class Group(BaseModel):
    id: int
    url: str
    name: str
    note: str
    invite: str | None = Field(description="Only leaders get it.")
    members: list[GroupMember]
    season: Season = Field(description="The last that has started, or else the next.")
    standings: dict[str, list[SeasonStanding]] = Field(description="Of that season, by game.")


class LeftGroup(BaseModel):
    id: int


class NewChildren(Request):
    names: list[Annotated[str, Field(max_length=200)]] = Field(max_length=1000, description="First names.")


class Card(BaseModel):
    username: str
    name: str
    login_url: str = Field(description="Like `code`, it is given only once.")
    code: str = Field(description="To type at /card/.")


class Cards(BaseModel):
    items: list[Card]
