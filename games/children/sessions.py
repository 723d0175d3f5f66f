"""Logging a child in."""

from datetime import datetime, time, timedelta

from django.contrib import auth
from django.http import HttpRequest
from django.utils import timezone

from accounts import cookies
from accounts.models import User


def log_in(request: HttpRequest, child: User, *, own_device: bool = False) -> None:
    """Until midnight, unless the device is their own. Nothing of the device's last user is kept."""
    with cookies.keep_csrf_secret(request):
        auth.logout(request)
        auth.login(request, child)
    if not own_device:
        tomorrow = timezone.localdate() + timedelta(days=1)
        request.session.set_expiry(datetime.combine(tomorrow, time(), timezone.get_current_timezone()))


def note_use(child: User) -> None:
    """An account is deleted when it has long been unused, and their own device never logs in again."""
    if child.last_login is None or timezone.localdate(child.last_login) < timezone.localdate():
        User.objects.filter(pk=child.pk).update(last_login=timezone.now())
