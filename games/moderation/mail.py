"""The test message that a superuser sends from the overview."""

from django import forms
from django.conf import settings
from django.contrib import messages
from django.core.exceptions import PermissionDenied, ValidationError
from django.core.mail import EmailMessage
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts import mail
from config import rate_limits
from config.models import SiteSettings

MAX_TESTS, TEST_WINDOW_SECONDS = 5, 600


@require_POST
def send_test(request: HttpRequest) -> HttpResponse:
    if not request.user.is_superuser:
        raise PermissionDenied
    messages.add_message(request, *_try_sending(request))
    return redirect("admin:index")


def _try_sending(request: HttpRequest) -> tuple[int, str]:
    """Returns the level and text of the message to show."""
    if not settings.EMAIL_URL:
        return messages.WARNING, _("This site sends no email.")
    try:
        address = forms.EmailField().clean(request.POST.get("email"))
    except ValidationError as error:
        return messages.WARNING, error.messages[0]
    if rate_limits.retry_after(f"test-mail:{request.user.pk}", MAX_TESTS, TEST_WINDOW_SECONDS):
        return messages.WARNING, _("Too many test messages. Please wait ten minutes.")
    body = _("This message shows that %(site)s can send email.") % {"site": settings.BASE_URL}
    subject = _("A test message from %(site)s") % {"site": SiteSettings.cached().name}
    if failure := mail.send_now(EmailMessage(subject, f"{body}\n", mail.from_address(), [address])):
        return messages.ERROR, _("The test message was not sent. %(cause)s") % {"cause": failure}
    done = _("The mail server took the test message. Check that it reaches %(address)s, and not as spam.")
    return messages.SUCCESS, done % {"address": address}
