"""The channel for each format of receiver."""

from .alerts.channels import Discord, Ntfy, SignedJson, Slack, WebPush
from .channel import Channel
from .mail.channel import Mail
from .models import Receiver

CHANNELS: dict[str, type[Channel]] = {
    Receiver.Format.MAIL: Mail,
    Receiver.Format.PUSH: WebPush,
    Receiver.Format.NTFY: Ntfy,
    Receiver.Format.DISCORD: Discord,
    Receiver.Format.SLACK: Slack,
    Receiver.Format.JSON: SignedJson,
}
