"""A small site with one of everything, and a way to request its routes without changing it.

Every text that a person can type holds MARKUP here, so all the tests of this folder run on such a site.
"""

import json
from contextlib import contextmanager
from datetime import timedelta
from http.cookies import SimpleCookie
from urllib.parse import parse_qsl, quote, urlencode

from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from allauth.mfa.totp.internal.auth import TOTP
from django.contrib.auth.models import AnonymousUser
from django.contrib.contenttypes.models import ContentType
from django.core.cache import cache
from django.db import transaction
from django.test import Client
from django.urls import resolve
from django.utils import timezone

from accounts import blocks, device_links, recovery, tokens
from accounts.models import FOR_GOOD, User
from accounts.sessions import SessionStore
from config.models import SitePage, SiteSettings
from games.bots import review
from games.chat import writing
from games.children import care, conversion
from games.following import follows
from games.groups import leading
from games.joining import signup_links
from games.live import stamps
from games.models import Match, Terms
from games.moderation import announcing, matches, players, reports
from games.moderation.models import AuditEntry
from games.notes import notes
from games.notifications.mail import unsubscribing
from games.puzzles import collection
from games.reviews.models import Review
from games.services import lobby, uptime
from games.tournaments import directing, field, organising, real_boards
from tests.access.fields import BODIES, QUERIES
from tests.support.boards import holding_a_drawn_tile, match_at
from tests.support.groups import cards_for, group_of, match_in, won_in
from tests.support.matches import on_one_device, play_one, play_opening, start_match, won_match
from tests.support.moderation import make_moderator, make_superuser
from tests.support.passkeys import give_passkey
from tests.support.people import PASSWORD, make_user
from tests.support.tournaments import opened, started, worked

MARKUP = "\"'injected=<injected>{{7}}%s&"
"""Unescaped, this makes an element or an attribute, wherever in a page it lands."""
KINDS = (
    "name",
    "chat",
    "complaint",
    "reason",
    "header",
    "token_name",
    "passkey_name",
    "page_text",
    "note",
    "url",
    "cup_name",
    "group_name",
    "group_note",
    "site_name",
)
CHILD_NAMES = ("Zéphyrine<injected>", "Ulysse\"'injected=")


def typed(kind):
    return f"{kind}{MARKUP}"


def _a_tile_in_the_first_hand(state):
    return len(state.track) > 6 and holding_a_drawn_tile(state) and state.to_act == state.seats[0]


class World:
    def __init__(self):
        self.names = {kind: typed(kind) for kind in KINDS}
        self.names["stamp"] = ""
        self.client = Client(raise_request_exception=False)
        SiteSettings(name=typed("site_name")).save()
        self._people()
        self._matches()
        self._tournaments()
        self._chat_and_moderation()
        self._group()
        self._sessions()
        User.objects.filter(pk=self.users["suspended"].pk).update(
            suspended_until=FOR_GOOD, suspension_reason=typed("reason")
        )
        uptime.record_worker_heartbeat()

    def _people(self):
        self.users = {
            "guest": make_user("guest:1", kind=User.Kind.GUEST),
            "moderator": make_moderator(f"moderator-{typed('name')}"),
            "superuser": make_superuser(f"superuser-{typed('name')}"),
        }
        for role in "outsider", "player", "suspended", "rival", "pest":
            self.users[role] = make_user(f"{role}-{typed('name')}", email=f"{role}@example.org")
        player, outsider, rival = (self.users[role] for role in ("player", "outsider", "rival"))
        EmailAddress.objects.create(user=player, email=player.email, verified=True, primary=True)
        address = EmailAddress.objects.create(user=rival, email=rival.email, primary=True)
        blocks.block(player, self.users["pest"])
        self.tokens = {
            role: tokens.create(user, typed("token_name"))
            for role, user in self.users.items()
            if not user.is_guest
        }
        self.names |= {role: user.pk for role, user in self.users.items()} | {
            "rival_name": rival.username,
            "token": player.api_tokens.get().pk,
            "unsubscribe": unsubscribing.path_for(player).split("/")[2],
            "confirmation": EmailConfirmationHMAC(address).key,
            "reset": recovery.issue_reset_link(rival).split("/")[-2],
            "page": SitePage.objects.create(slug="privacy", language="en", text=_page_text()).pk,
        }
        self.second_factor = outsider
        self.names["passkey"] = give_passkey(player, typed("passkey_name")).row.pk
        rivals_session = SessionStore()
        rivals_session.create()
        self.names["device_link"] = device_links.create(rival, rivals_session.session_key)
        self.names["webhook"] = player.receivers.create(
            format="json", url=f"https://h.invalid/{typed('url')}"
        ).pk

    def _matches(self):
        player, rival, moderator = (self.users[role] for role in ("player", "rival", "moderator"))
        seated = [player, rival, self.users["suspended"]]
        self.public, self.private = (
            match_at("ditic-3p-six-1", seated, _a_tile_in_the_first_hand, private=private, seed=digits * 16)
            for private, digits in [(False, "5eed"), (True, "d1ce")]
        )
        made = {
            "public": self.public,
            "private": self.private,
            "ended": won_match("otrixx", player, rival, seed=1),
            "private_ended": won_match("otrixx", player, rival, seed=2, private=True),
            "voided": won_match("otrixx", player, rival, seed=3),
            "moderators_own": won_match("otrixx", moderator, self.users["pest"], seed=4),
            "solo": start_match("otrixx", [self.users["guest"], "1"], seed=5, private=True),
            "device": play_one(on_one_device(player, "otrixx", "<injected>", "\"'injected=")),
            "table": lobby.open_table(player, Terms("ditic", 3, rated=False)),
            "private_table": lobby.open_table(player, Terms("ditic", 3, rated=False, private=True)),
            "challenge": lobby.challenge(rival, Terms("ditic", private=True), [player.username]),
        }
        matches.void(moderator, made["voided"].pk, typed("reason"))
        mistake = _store_review(made["ended"])
        _store_review(made["private_ended"])
        action = min(self.public.state.legal())
        self.names |= {name: match.pk for name, match in made.items()} | {
            "invite": made["private_table"].invite,
            "match_type": ContentType.objects.get_for_model(Match).pk,
            "device_seq": made["device"].seq,
            "mistake": mistake["position"],
            "better": mistake["better"],
            "puzzle_answer": collection.get("otrixx", 1).answers[0],
            "seq": self.public.seq,
            "colour": self.public.to_act,
            "action": action,
            "action_start": action.rpartition(" ")[0],
            "record_text": f"game: otrixx\nplayers: 2\nname-W: {typed('header')}\n\n"
            + "\n".join(made["ended"].events.values_list("text", flat=True)),
        }

    def _tournaments(self):
        player, rival = self.users["player"], self.users["rival"]
        made = {
            "running_cup": started(player, [rival, player], name=typed("cup_name")),
            "cup": opened(player, [player, rival], name=typed("cup_name")),
            "private_cup": opened(player, [rival], name=typed("cup_name"), private=True),
            "paused_cup": started(player, [rival, player]),
        }
        directing.pause(made["paused_cup"].pk, player)
        for name in "private_club", "between_cup":
            made[name] = club = opened(player, [rival], clock="none", private=True)
            field.add_in_person(club.pk, player, [typed("cup_name")[:20], "Zoé", "Max"], [])
            organising.start(club.pk, player)
            worked(club, here=[])
        for number in 1, 2:
            real_boards.enter_result(club.pk, player, 1, number, [1, 2])
        self.names["cup_act"] = club.acts.latest("pk").pk
        self.names |= {name: tournament.pk for name, tournament in made.items()}
        follows.follow(player, rival.username)
        announcing.post(self.users["moderator"], {"en": typed("reason")}, timedelta(days=1))

    def _chat_and_moderation(self):
        player, rival, moderator = (self.users[role] for role in ("player", "rival", "moderator"))
        notes.save(self.public, player, typed("note"), timezone.now())
        writing.say(self.private, rival, typed("chat"))
        first, second = (writing.say(self.public, rival, typed("chat")) for _ in range(2))
        report = reports.file(player, reports.about_message(player, first.pk), "abuse", typed("complaint"))
        players.warn(moderator, player, typed("reason"))
        players.mute(moderator, rival, typed("reason"), None)
        self.names |= {"message": second.pk, "report": report.pk, "entry": AuditEntry.objects.last().pk}
        self.names["signup_token"] = signup_links.make(moderator, typed("reason"), 1, timedelta(days=1))
        self.names["signup_link"] = moderator.signup_links.get().pk

    def _group(self):
        """The player leads it, with the rival. Its children have played, chatted and entered a tournament."""
        player, rival = self.users["player"], self.users["rival"]
        group, other = group_of(player, rival, name=typed("group_name")), group_of(player)
        leading.change(player, group.pk, {"note": typed("group_note")})
        self.cards = cards_for(group, *CHILD_NAMES)
        child, friend = (card.child for card in self.cards)
        care.put_in_group(player, group.pk, child.pk, other, move=False)
        made = {
            "private_group": group,
            "other_group": other,
            "season": group.seasons.get(),
            "child": child,
            "friend": friend,
            "private_group_match": play_opening(match_in(group, child, friend)),
            "private_group_ended": won_in(group, child, friend),
            "private_group_table": lobby.open_table(child, group.usual_terms("ditic")),
            "private_group_cup": opened(player, [child, friend], group_id=group.pk),
            "private_childs_solo": lobby.open_table(child, Terms("otrixx"), bots=["1"]),
        }
        soon = timezone.now() + timedelta(days=1)
        made["private_series"] = opened(
            player, [child], group_id=group.pk, starts_at=soon, repeat="weekly"
        ).series
        made["group_message"] = writing.say(made["private_group_match"], friend, "", "hello")
        self.users["child"] = child
        self.names |= {name: row.pk for name, row in made.items()} | {
            "group_invite": group.invite,
            "child_username": child.username,
            "card": self.cards[0].token,
            "code": self.cards[0].code,
            "hand_over": conversion.hand_over_token(player, group.pk, child.pk),
            "group_table_invite": made["private_group_table"].invite,
        }

    def _sessions(self):
        """Everyone logs in with their password, which some pages want to be recent, and opens a record."""
        self.cookies = {}
        for role in "visitor", "guest", "outsider", "player", "suspended", "moderator", "superuser", "child":
            self.client.cookies = SimpleCookie()
            if role == "child":
                self.client.post(self.cards[0].path)
            elif role == "guest":
                self.client.force_login(self.users[role])
            elif role != "visitor":
                self.client.post(
                    "/accounts/login/", {"login": self.users[role].username, "password": PASSWORD}
                )
            opened = self.client.post("/records/", {"text": self.names["record_text"]})
            self.names["record"] = opened.url.split("/")[2]
            self.cookies[role] = self.client.cookies["sessionid"].value
        TOTP.activate(self.second_factor, "AAAAAAAA")
        RecoveryCodes.activate(self.second_factor)

    def request_parts(self, endpoint):
        """The path, query and body that someone who is let in would send."""
        path, _, query = endpoint.address.partition("?")
        path = path.format_map({name: quote(str(value), safe=":") for name, value in self.names.items()})
        route = resolve(path).view_name
        body = self._filled(BODIES.get(route, {})) if endpoint.method == "POST" else {}
        return path, self._filled(QUERIES.get(route, {}) | dict(parse_qsl(query))), body

    def _filled(self, fields):
        def fill(value):
            return self.names[value[1:-1]] if str(value).startswith("{") else value

        return {name: fill(value) for name, value in fields.items()}

    @contextmanager
    def visit(self, role):
        """Whatever the role does in this block is undone at its end."""
        cache.clear()
        self.role = role
        signed_in = role not in ("visitor", "suspended")
        self.names["stamp"] = stamps.stamp_for(self.users[role] if signed_in else AnonymousUser())
        self.client.cookies = SimpleCookie({"sessionid": self.cookies[role]})
        with transaction.atomic():
            yield
            transaction.set_rollback(True)

    def send(self, method, path, query=None, body=None, *, htmx=False, **options):
        headers = {"HX-Request": "true"} if htmx else {}
        if path.startswith("/api/"):
            headers |= (
                {"Authorization": f"Bearer {self.tokens[self.role]}"} if self.role in self.tokens else {}
            )
            options = {"data": json.dumps(body or {}), "content_type": "application/json"} | options
        else:
            options = {"data": urlencode(body or {}), "content_type": FORM} | options
        address = f"{path}?{urlencode(query)}" if query else path
        return self.client.generic(method, address, headers=headers | options.pop("headers", {}), **options)

    def send_to(self, endpoint, **options):
        return self.send(endpoint.method, *self.request_parts(endpoint), **{"htmx": endpoint.htmx, **options})


FORM = "application/x-www-form-urlencoded"


def _page_text():
    return f"# {typed('page_text')}\n\n{typed('page_text')} https://example.org/{MARKUP}"


def _store_review(match):
    """Its one mistake is the opening, which every match has at the same position."""
    events = list(match.events.values_list("text", flat=True))
    mistake = {"position": 1, "seat": events[0][-1], "played": events[1], "cost": 0.02}
    mistake["better"] = match.replay(1).legal()[40]
    result = review.analyse(match.catalog_game, match.players, events) | {"mistakes": [mistake]}
    Review.objects.create(match=match, status=Review.Status.DONE, result=result)
    return mistake
