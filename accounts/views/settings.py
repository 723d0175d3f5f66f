from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from accounts import tokens
from accounts.decorators import SignedInRequest, person_required
from accounts.forms.settings import PreferencesForm, TokenForm
from accounts.models import User
from config.display.choices import asked_language, set_choice_cookie
from config.models import SiteSettings
from config.refusals import Refusal


@person_required
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def preferences(request: SignedInRequest) -> HttpResponse:
    # A copy, since a form writes even refused values to its instance.
    user = User.objects.get(pk=request.user.pk)
    form = PreferencesForm(request.POST if request.method == "POST" else None, instance=user)
    if not form.is_valid():
        return render(request, "settings/preferences.html", {"form": form})
    form.save()
    request.COOKIES.pop(settings.LANGUAGE_COOKIE_NAME, None)
    with translation.override(user.language or asked_language(request) or SiteSettings.cached().language):
        messages.success(request, _("Your settings are saved."))
    response = redirect("settings")
    set_choice_cookie(response, "language", user.language)
    set_choice_cookie(response, "theme", user.theme)
    return response


@person_required
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def api_tokens(request: SignedInRequest) -> HttpResponse:
    form, new_token = TokenForm(request.POST if request.method == "POST" else None), ""
    if form.is_valid():
        try:
            # Shown in this reply, not after a redirect, so that it is never kept in a cookie or session.
            new_token, form = tokens.create(request.user, form.cleaned_data["name"]), TokenForm()
        except Refusal as error:
            form.add_error(None, str(error))
    context = {"form": form, "new_token": new_token, "tokens": request.user.api_tokens.order_by("-id")}
    return render(request, "settings/tokens.html", context)


@person_required
@require_POST
def revoke_token(request: SignedInRequest, token_id: int) -> HttpResponse:
    tokens.revoke(request.user, token_id)
    messages.success(request, _("That token no longer works."))
    return redirect("api_tokens")
