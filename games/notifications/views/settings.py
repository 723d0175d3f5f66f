"""The page that says how a player is told: devices, webhooks, mail and quiet hours."""

from django.contrib import messages
from django.http import HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from accounts.decorators import SignedInRequest, person_required, player_required
from accounts.models import User
from config.refusals import Invalid, Refusal
from games.notifications.alerts import devices, receivers, web_push
from games.notifications.forms import AlertSettingsForm, DeviceForm, WebhookForm
from games.notifications.models import OutboxItem


@player_required
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def alerts(request: SignedInRequest) -> HttpResponse:
    if request.method != "POST":
        return _page(request)
    form = AlertSettingsForm(request.POST, instance=User.objects.get(pk=request.user.pk))
    if not form.is_valid():
        return _page(request, form=form, status=Invalid.status)
    form.save()
    messages.success(request, _("Your settings are saved."))
    return redirect("alerts")


@person_required
@never_cache
def add_webhook(request: SignedInRequest) -> HttpResponse:
    if request.method != "POST":  # A refused form leaves this address in the browser.
        return redirect("alerts")
    form, status = WebhookForm(request.POST), Invalid.status
    if form.is_valid():
        try:
            return _redirect_to_receiver(receivers.add_webhook(request.user, **form.cleaned_data).pk)
        except Refusal as error:
            form.add_error("url", str(error))
            status = error.status
    return _page(request, webhook_form=form, status=status)


@player_required
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def device(request: SignedInRequest) -> HttpResponse:
    """For subscription.js: GET gives what it needs to subscribe, and POST stores the subscription."""
    if request.method != "POST":
        return JsonResponse({"key": web_push.public_key(), "csrf": get_token(request)})
    form = DeviceForm(request.POST)
    if not form.is_valid():
        return devices.bad_subscription().as_text()
    session_key, subscription = str(request.session.session_key), devices.Subscription(**form.cleaned_data)
    try:
        if "renews" in request.POST:
            devices.renew(request.user, session_key, subscription, request.POST["renews"])
        else:
            devices.add(
                request.user,
                session_key,
                subscription,
                devices.name_from(request.headers.get("User-Agent", "")),
            )
    except Refusal as error:
        return error.as_text()
    return HttpResponse(status=204)


@player_required
@require_POST
def send_test(request: SignedInRequest, receiver_id: int) -> HttpResponse:
    try:
        receivers.send_test(request.user, receiver_id)
    except Refusal as error:
        messages.error(request, str(error))
        return redirect("alerts")
    return _redirect_to_receiver(receiver_id)


@player_required
@require_POST
def remove(request: SignedInRequest, receiver_id: int) -> HttpResponse:
    receivers.remove(request.user, receiver_id)
    messages.success(request, _("It has been removed, and gets no more alerts."))
    return redirect("alerts")


def _redirect_to_receiver(receiver_id: int) -> HttpResponse:
    return redirect(f"{reverse('alerts')}#receiver-{receiver_id}")


def _page(request: SignedInRequest, status: int = 200, **refused_forms: object) -> HttpResponse:
    # Read before the receivers, so that a test which has just ended is not shown with the old outcome.
    tests = OutboxItem.objects.filter(user=request.user, kind=OutboxItem.Kind.TEST)
    testing = set(tests.values_list("receiver", flat=True))
    found = receivers.of(request.user)
    context = {
        "form": AlertSettingsForm(instance=request.user),
        "webhook_form": WebhookForm(),
        "devices": [each for each in found if each.is_device],
        "webhooks": [each for each in found if not each.is_device],
        "this_device": next((each for each in found if each.session_id == request.session.session_key), None),
        "testing": testing,
        **refused_forms,
    }
    return render(request, "notifications/settings.html", context, status=status)
