"""One class for each format of alert. docs/developers/notifications.md has the services' limits."""

import html
import json
import re
from abc import ABC, abstractmethod
from base64 import b64encode

from django.conf import settings
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.encoding import iri_to_uri
from standardwebhooks import Webhook

from games.models import Match
from games.notifications.models import Alert, Receiver

from . import messages, web_push
from .http import Post

JSON_TYPE = {"Content-Type": "application/json"}


class Channel(ABC):
    is_for_programs = False
    """Programs get every event at once. People are spared some, as `pending.py` describes."""
    gone_statuses: tuple[int, ...] = (410,)
    """They mean that the address will never work again."""
    max_at_once = 10

    def __init__(self, receiver: Receiver) -> None:
        self.receiver, self.user = receiver, receiver.user

    @abstractmethod
    def post_for(self, alert: Alert) -> Post: ...


class WebPush(Channel):
    gone_statuses = (404, 410)
    KEPT_SECONDS, LIVE_KEPT_SECONDS = 3 * 24 * 3600, 1800

    def post_for(self, alert: Alert) -> Post:
        waiting = Match.objects.filter(waiting_for=self.user).count()
        payload = {**messages.write(alert, self.user)._asdict(), "waiting": waiting}
        is_live = alert.match and alert.match.timing.is_live
        # No Topic header, since Apple's push service refuses many. The device replaces alerts by their tag.
        headers = {
            "Authorization": web_push.authorization(self.receiver.url),
            "Content-Encoding": "aes128gcm",
            "Content-Type": "application/octet-stream",
            "TTL": str(self.LIVE_KEPT_SECONDS if is_live else self.KEPT_SECONDS),
            "Urgency": "high",
        }
        return Post(web_push.encrypt(_json(payload), self.receiver.public_key, self.receiver.secret), headers)


class Ntfy(Channel):
    def post_for(self, alert: Alert) -> Post:
        message = messages.write(alert, self.user)
        headers = {
            "Title": f"=?UTF-8?B?{b64encode(message.title.encode()).decode()}?=",  # A header must be ASCII.
            "Click": iri_to_uri(message.url),
            "X-Sequence-ID": f"tessera-{message.tag}",
            "Content-Type": "text/plain; charset=utf-8",
        }
        return Post(message.text.encode(), headers)


class Discord(Channel):
    gone_statuses = (401, 404, 410)
    max_at_once = 5

    def post_for(self, alert: Alert) -> Post:
        message = messages.write(alert, self.user)
        text = re.sub(r"[\\*_~`|<>\[\]]", r"\\\g<0>", message.text)
        content = (
            f"**{message.title}** · {text}\n<{message.url}>"  # The brackets turn the link's preview off.
        )
        return Post(_json({"content": content, "allowed_mentions": {"parse": []}}), JSON_TYPE)


class Slack(Channel):
    gone_statuses = (403, 404, 410)
    max_at_once = 5

    def post_for(self, alert: Alert) -> Post:
        message = messages.write(alert, self.user)
        title, text = (html.escape(part, quote=False) for part in (message.title, message.text))
        blocks = [
            {"type": "section", "text": {"type": "mrkdwn", "text": f"*<{message.url}|{title}>*"}},
            {"type": "section", "text": {"type": "plain_text", "text": text, "emoji": False}},
        ]
        # A phone's notification shows `text` in place of the blocks.
        body = {"text": f"{title} · {text}", "mrkdwn": False, "unfurl_links": False, "blocks": blocks}
        return Post(_json(body), JSON_TYPE)


class SignedJson(Channel):
    """Follows the Standard Webhooks specification."""

    is_for_programs = True

    def post_for(self, alert: Alert) -> Post:
        data = {}
        if match := alert.match:
            data = {
                "match": match.pk,
                "game": match.game,
                "url": settings.BASE_URL + match.get_absolute_url(),
            }
        body = _json({"type": alert.kind, "timestamp": alert.created_at.isoformat(), "data": data})
        # The same for a retry. With the time in it, a restored backup cannot repeat an id.
        event_id = "msg_" + salted_hmac(__name__, f"{alert.pk} {alert.created_at}").hexdigest()[:24]
        now = timezone.now()
        headers = {
            "webhook-id": event_id,
            "webhook-timestamp": str(int(now.timestamp())),
            "webhook-signature": Webhook(self.receiver.secret).sign(event_id, now, body.decode()),
        }
        return Post(body, JSON_TYPE | headers)


CHANNELS: dict[str, type[Channel]] = {
    Receiver.Format.PUSH: WebPush,
    Receiver.Format.NTFY: Ntfy,
    Receiver.Format.DISCORD: Discord,
    Receiver.Format.SLACK: Slack,
    Receiver.Format.JSON: SignedJson,
}


def _json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False).encode()
