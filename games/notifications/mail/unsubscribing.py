"""The link at the foot of every mail. It needs no log-in and never expires, as all it can do is stop mail."""

from django.core import signing
from django.urls import reverse

from accounts.models import User
from games.notifications.models import OutboxItem, Receiver


def _signer() -> signing.Signer:
    return signing.Signer(salt="games.notifications.unsubscribe", sep=".")


def path_for(user: User) -> str:
    return reverse("unsubscribe", args=[_signer().sign(str(user.pk))])


def user_for(token: str) -> User | None:
    try:
        pk = _signer().unsign(token)
    except signing.BadSignature:
        return None
    return User.objects.filter(pk=pk, kind=User.Kind.PERSON).first()


def unsubscribe(user: User) -> None:
    user.mail = User.Mail.OFF
    user.save(update_fields=["mail"])
    OutboxItem.objects.filter(user=user, receiver__format=Receiver.Format.MAIL).delete()
