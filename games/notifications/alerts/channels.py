"""One class for each format of alert. docs/developers/notifications.md has the services' limits."""

import html
import json
import re
from abc import abstractmethod
from base64 import b64encode
from collections.abc import Hashable
from datetime import datetime, timedelta
from http import HTTPStatus

import httpx2
from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.encoding import iri_to_uri
from standardwebhooks import Webhook

from config.models import SiteSettings
from games.models import Match
from games.notifications.channel import Answer, Channel, Message
from games.notifications.models import OutboxItem, Receiver

from . import http, push_encryption, web_push, wording
from .http import Post

JSON_TYPE = {"Content-Type": "application/json"}


class Alerts(Channel):
    """Sends each message as one POST. Of several items about a match, a person is told only the newest."""

    max_messages_at_once = 10
    max_receivers_per_host = 40
    delay = timedelta(seconds=3)
    """Time for a page that is opening to report that its player is at the table."""
    gone_statuses: tuple[int, ...] = (410,)
    """They mean that the address will never work again."""

    @staticmethod
    def takes(item: OutboxItem) -> bool:
        return item.kind != OutboxItem.Kind.NOTICE

    def is_open(self) -> bool:
        return self.user.has_access and not (self.receiver.is_revoked or self.receiver.is_logged_out)

    def message_key(self, item: OutboxItem) -> Hashable:
        return item if self.is_for_programs else item.match or item

    def earliest(self, item: OutboxItem) -> datetime:
        return item.created_at + self.delay

    def write(self, messages: list[Message]) -> None:
        self.posts = [self.post_for(items[-1]) for items in messages]

    def send(self) -> list[Answer]:
        answers = http.post_all(self.url(), self.posts)
        return [answer._replace(problem=self.problem_of(answer)) for answer in answers]

    def url(self) -> str:
        return self.receiver.url

    def problem_of(self, answer: Answer) -> str:
        if answer.status == HTTPStatus.TOO_MANY_REQUESTS:
            return Receiver.Problem.LIMITED
        return Receiver.Problem.GONE if answer.status in self.gone_statuses else answer.problem

    @abstractmethod
    def post_for(self, item: OutboxItem) -> Post: ...


class WebPush(Alerts):
    gone_statuses = (404, 410)
    KEPT_SECONDS, LIVE_KEPT_SECONDS = 3 * 24 * 3600, 1800

    def post_for(self, item: OutboxItem) -> Post:
        waiting = Match.objects.filter(waiting_for=self.user).count()
        alert = wording.write(item, self.user)
        payload = {
            "title": alert.full_title,
            "text": alert.text,
            "path": alert.path,
            "tag": alert.tag,
            "waiting": waiting,
        }
        expires_soon = item.kind == OutboxItem.Kind.REMINDER or (item.match and item.match.timing.is_live)
        # No Topic header, since Apple's push service refuses many. The device replaces alerts by their tag.
        headers = {
            "Authorization": web_push.authorization(self.receiver.url),
            "Content-Encoding": "aes128gcm",
            "Content-Type": "application/octet-stream",
            "TTL": str(self.LIVE_KEPT_SECONDS if expires_soon else self.KEPT_SECONDS),
            "Urgency": "high",
        }
        body = push_encryption.encrypt(_json(payload), self.receiver.public_key, self.receiver.secret)
        return Post(body, headers)

    def problem_of(self, answer: Answer) -> str:
        if answer.status == HTTPStatus.FORBIDDEN and web_push.refuses_our_contact(self.receiver.url):
            return Receiver.Problem.NO_CONTACT
        return super().problem_of(answer)


class Ntfy(Alerts):
    def post_for(self, item: OutboxItem) -> Post:
        alert = wording.write(item, self.user)
        headers = {
            # A header must be ASCII.
            "Title": f"=?UTF-8?B?{b64encode(alert.full_title.encode()).decode()}?=",
            "Click": iri_to_uri(alert.url),
            # Android's app replaces a notification without a sound, so only a repeat has the same id.
            "X-Sequence-ID": _event_id(item),
            "Content-Type": "text/plain; charset=utf-8",
        }
        return Post(alert.text.encode(), headers)

    def receivers_sharing_a_limit(self) -> QuerySet[Receiver]:
        """ntfy limits the sender's IP address. A log-in or an option in the URL can have its own limit."""
        url = httpx2.URL(self.receiver.url)
        if url.userinfo or url.query:
            return Receiver.objects.filter(pk=self.receiver.pk)
        return Receiver.objects.filter(format=Receiver.Format.NTFY, url__startswith=str(url.join("/")))


class Discord(Alerts):
    gone_statuses = (401, 404, 410)
    max_messages_at_once = 5

    def url(self) -> str:
        """Without a version, Discord uses an old one, which has given Retry-After in milliseconds."""
        return self.receiver.url.replace("/api/webhooks/", "/api/v10/webhooks/", 1)

    def post_for(self, item: OutboxItem) -> Post:
        alert = wording.write(item, self.user)
        title, text = (
            re.sub(r"[\\*_~`|<>\[\]]", r"\\\g<0>", part) for part in (alert.full_title, alert.text)
        )
        content = f"**{title}** · {text}\n<{alert.url}>"  # The brackets turn the link's preview off.
        return Post(_json({"content": content, "allowed_mentions": {"parse": []}}), JSON_TYPE)


class Slack(Alerts):
    gone_statuses = (403, 404, 410)
    max_messages_at_once = 5

    def post_for(self, item: OutboxItem) -> Post:
        alert = wording.write(item, self.user)
        title, full_title, text, site = (
            html.escape(part, quote=False) for part in (alert.title, alert.full_title, alert.text, alert.site)
        )
        blocks: list[object] = [
            {"type": "section", "text": {"type": "mrkdwn", "text": f"*<{alert.url}|{title}>*"}},
            {"type": "section", "text": {"type": "plain_text", "text": text, "emoji": False}},
        ]
        if site:  # Not in the title's block, as Slack's markup cannot be escaped.
            blocks.append(
                {"type": "context", "elements": [{"type": "plain_text", "text": site, "emoji": False}]}
            )
        # A phone's notification shows `text` in place of the blocks.
        body = {"text": f"{full_title} · {text}", "mrkdwn": False, "unfurl_links": False, "blocks": blocks}
        return Post(_json(body), JSON_TYPE)


class SignedJson(Alerts):
    """Follows the Standard Webhooks specification."""

    is_for_programs = True
    delay = timedelta()

    @staticmethod
    def takes(item: OutboxItem) -> bool:
        return item.kind not in (OutboxItem.Kind.NOTICE, OutboxItem.Kind.REMINDER)

    def post_for(self, item: OutboxItem) -> Post:
        data = {}
        if match := item.match:
            data = {
                "match": match.pk,
                "game": match.game,
                "url": settings.BASE_URL + match.get_absolute_url(),
            }
        site = SiteSettings.cached().name
        body = _json(
            {"type": item.kind, "timestamp": item.created_at.isoformat(), "site": site, "data": data}
        )
        event_id, now = _event_id(item), timezone.now()
        headers = {
            "webhook-id": event_id,
            "webhook-timestamp": str(int(now.timestamp())),
            "webhook-signature": Webhook(self.receiver.secret).sign(event_id, now, body.decode()),
        }
        return Post(body, JSON_TYPE | headers)


def _event_id(item: OutboxItem) -> str:
    """The same for a retry. With the time in it, a restored backup cannot repeat an id."""
    return "msg_" + salted_hmac(__name__, f"{item.pk} {item.created_at}").hexdigest()[:24]


def _json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False).encode()
