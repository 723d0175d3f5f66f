"""Whether each part of the site is well, and what to do if it is not."""

import shutil
from datetime import timedelta
from typing import NamedTuple

from django.conf import settings
from django.db.models import QuerySet, TextChoices
from django.template.defaultfilters import filesizeformat
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext_lazy

from accounts.models import MailFailure
from config.backups import automatic, errors
from config.display import zones
from games.live.messages import layer_works
from games.notifications.alerts import refusals
from games.notifications.models import Receiver
from games.services import uptime

from . import daily_backup

LOW_DISK_BYTES = 100 * 1024**2
BACKUP_IS_LATE_AFTER = timedelta(hours=26)
MAIL_IS_DOWN_FOR = timedelta(hours=1)
"""After the mail server's last failure. Mail that waits is tried again twice in that time."""
MAIL_SERVER_CAUSES = [MailFailure.Cause.LOGIN, MailFailure.Cause.TLS, MailFailure.Cause.CONNECTION]

BACKUP_ADVICE: dict[type[Exception], object] = {
    errors.NoFolder: gettext_lazy(
        "Connect the disk and restart the site, or make the folder that TESSERA_BACKUP_DIR names."
    ),
    errors.NoRoom: gettext_lazy("Free some space, or set TESSERA_BACKUP_DIR to a folder on another disk."),
    errors.NoProgram: gettext_lazy("Install PostgreSQL’s client programs on the server."),
}
ALERTS_ADVICE = {
    Receiver.Problem.LIMITED: gettext_lazy("Ask players to turn alerts on for their devices instead."),
    Receiver.Problem.NO_CONTACT: gettext_lazy("Set TESSERA_FROM_EMAIL to a public address."),
}


class State(TextChoices):
    """The values are the classes of badges."""

    GOOD = "success", pgettext_lazy("status", "Fine")
    OFF = "off", pgettext_lazy("status", "Off")
    WAITING = "info", pgettext_lazy("status", "Waiting")
    WARNING = "warning", pgettext_lazy("status", "To check")
    """For what one player's address or webhook can cause. It does not stop the heartbeat."""
    BAD = "error", pgettext_lazy("status", "Needs fixing")


class Part(NamedTuple):
    name: str
    state: State
    sentences: list[str]
    detail: str = ""
    """For superusers: the server's own words, its paths and its hosts."""


def all_is_well() -> bool:
    return all(part().state != State.BAD for part in (backup, disk, mail, worker))


def backup() -> Part:
    name = _("Backup")
    if not settings.DAILY_BACKUPS:
        return Part(name, State.OFF, [_("No daily backup is made, as TESSERA_BACKUP_DIR is “off”.")])
    try:
        last, failure = automatic.last_daily(), daily_backup.failure()
    except OSError as error:
        last, failure = None, daily_backup.Failure(timezone.now(), error)
    said = [_("The backup folder holds no daily copy.")]
    if last:
        values = {"time": zones.in_words(last.made_at), "size": filesizeformat(last.size)}
        said = [_("The last good one is from %(time)s, and takes %(size)s.") % values]
    if failure:
        other = _("Check that the site can write to its backup folder. The server’s log has the cause.")
        said += [_("The last try failed."), str(BACKUP_ADVICE.get(type(failure.error), other))]
        said += [_("It is tried again every 15 minutes.")]
        return Part(name, State.BAD, said, str(failure.error))
    if last is None:
        return Part(name, State.WAITING, [*said, _("The worker looks every minute for one to make.")])
    if timezone.now() - last.made_at > BACKUP_IS_LATE_AFTER:
        late = _("The next one is late. If that lasts, restart the site and read its log.")
        return Part(name, State.BAD, [*said, late], str(last.folder))
    return Part(name, State.GOOD, said, str(last.folder))


def disk() -> Part:
    free = shutil.disk_usage(settings.DATA_DIR).free
    said = [_("Free space: %(size)s.") % {"size": filesizeformat(free)}]
    if free >= LOW_DISK_BYTES:
        return Part(_("Disk"), State.GOOD, said)
    advice = _("Free some space on the server. When the disk is full, no move can be saved.")
    return Part(_("Disk"), State.BAD, [*said, advice], str(settings.DATA_DIR))


def mail_failures() -> QuerySet[MailFailure]:
    return MailFailure.objects.select_related("address__user").order_by("-last_at")


def mail() -> Part:
    name = _("Mail")
    if not settings.EMAIL_URL:
        said = _(
            "No mail server is set, so players get no email. To change that, set EMAIL_URL on the server."
        )
        return Part(name, State.OFF, [said])
    server = f"{settings.EMAIL_HOST}:{settings.EMAIL_PORT}"
    if not (count := mail_failures().count()):
        return Part(name, State.GOOD, [_("A mail server is set. No failure is recorded.")], server)
    failing = ngettext(
        "The last message to %(count)s address failed.",
        "The last message to each of %(count)s addresses failed.",
        count,
    ) % {"count": count}
    if not mail_failures().exclude(cause=MailFailure.Cause.ADDRESS).exists():
        return Part(name, State.WARNING, [failing, _("Only a player can correct their address.")], server)
    is_down = mail_failures().filter(
        cause__in=MAIL_SERVER_CAUSES, last_at__gt=timezone.now() - MAIL_IS_DOWN_FOR
    )
    advice = _("Check EMAIL_URL and TESSERA_FROM_EMAIL on the server, then send a test message.")
    return Part(name, State.BAD if is_down.exists() else State.WARNING, [failing, advice], server)


def alerts() -> Part:
    said = []
    for service in refusals.refusing_services():
        refused = ngettext(
            "%(host)s refused the last alert for %(count)s device or webhook.",
            "%(host)s refused the last alert for %(count)s devices or webhooks.",
            service.receivers,
        ) % {"host": service.host, "count": service.receivers}
        said += [refused, str(service.problem.label), str(ALERTS_ADVICE[service.problem])]
    if said:
        return Part(_("Alerts"), State.WARNING, said)
    said = [_("No service is refusing this site’s alerts.")]
    if not settings.HTTPS:
        said.append(_("Without https, phones can get them only through a webhook."))
    return Part(_("Alerts"), State.GOOD, said)


def worker() -> Part:
    name = _("Background work")
    if not uptime.worker_is_running():
        said = _(
            "The background worker has stopped. Mail, time-outs and the computer's moves are waiting for it."
        )
        return Part(name, State.BAD, [said, _("Restart the site, and its worker if that runs apart.")])
    if settings.REDIS_URL and not layer_works():
        return Part(name, State.BAD, [_("Redis does not answer, so moves can show late. Restart Redis.")])
    return Part(name, State.GOOD, [_("The worker is running.")])
