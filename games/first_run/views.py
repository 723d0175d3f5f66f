from allauth.account.adapter import get_adapter
from django import forms
from django.contrib import auth, messages
from django.contrib.auth.hashers import make_password
from django.core.exceptions import PermissionDenied
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts import names
from accounts.adapter import Adapter
from accounts.models import User
from config.forms.handling import handle, posted
from config.models import SiteSettings
from config.refusals import Conflict

from . import first_admin
from .forms import NewAdminForm, SiteForm

COOKIE = "first_run"


@require_safe
@never_cache
def open_link(request: HttpRequest, token: str) -> HttpResponse:
    """Moves the token into a cookie, so that no page has it in its address or sends it as a Referer.

    The session would not do, as logging out empties it.
    """
    path = reverse("first_run_admin")
    response = redirect(path)
    if first_admin.works(token):
        response.set_cookie(
            COOKIE, token, path=path, secure=request.is_secure(), httponly=True, samesite="Lax"
        )
    else:
        response.delete_cookie(COOKIE, path)
    return response


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def make_admin(request: HttpRequest) -> HttpResponse:
    """Of the account that is logged in, or of a new one."""
    token = request.COOKIES.get(COOKIE, "")
    if not first_admin.works(token):
        return _link_gone(request)
    user = request.user if isinstance(request.user, User) else None
    own_account = user if user and first_admin.may_become_admin(user) else None
    guest = user if user and user.is_guest else None
    own_form = forms.Form(request.POST if "account" in request.POST else None)
    new_form = NewAdminForm(
        None if own_form.is_bound else posted(request),
        initial={"username": names.suggest(guest.first_name) if guest else ""},
    )

    @transaction.atomic
    def promote_own_account() -> HttpResponse:
        # The page may be older than a log-in in another tab.
        if own_account is None or request.POST["account"] != str(own_account.pk):
            raise Conflict("other_account", _("You are no longer logged in to that account."))
        first_admin.use(token)
        first_admin.promote(own_account)
        return redirect("first_run_site")

    def make_new_account() -> HttpResponse:
        _sign_up(request, token, new_form, guest)
        return redirect("first_run_site")

    def page() -> HttpResponse:
        if not first_admin.works(token):  # It was used while this form was being checked.
            return _link_gone(request)
        new_form.put_suggestion_in_name_field()
        context = {"own_account": own_account, "own_form": own_form, "new_form": new_form}
        return render(request, "first_run/admin.html", context)

    if own_form.is_bound:
        return handle(own_form, promote_own_account, page)
    return handle(new_form, make_new_account, page)


def _sign_up(request: HttpRequest, token: str, form: NewAdminForm, guest: User | None) -> None:
    # Hashing is slow, and in the transaction it would keep SQLite's write lock from moves.
    password = make_password(form.cleaned_data["password1"])
    request.guest = guest  # type: ignore[attr-defined]
    try:
        with transaction.atomic():
            first_admin.use(token)
            # The site's own adapter would ask for an invitation.
            user = Adapter(request).new_user(request)
            user.username, user.password = form.cleaned_data["username"], password
            user.save()
            first_admin.promote(user)
    except IntegrityError:
        raise Conflict("name_taken", _("This name is already taken. Please choose another.")) from None
    if request.user.is_authenticated and not guest:
        auth.logout(request)
    get_adapter(request).login(request, user)


def _link_gone(request: HttpRequest) -> HttpResponse:
    return render(request, "first_run/link_gone.html", status=404)


@require_http_methods(["GET", "HEAD", "POST"])
def set_up_site(request: HttpRequest) -> HttpResponse:
    if not request.user.has_perm("accounts.change_sitesettings"):
        raise PermissionDenied
    site = SiteSettings.objects.first()
    initial = {} if site else {"language": request.LANGUAGE_CODE}
    form = SiteForm(posted(request), instance=site, initial=initial)

    def save() -> HttpResponse:
        form.save()
        messages.success(request, _("Your site is ready. Its settings are under Moderation, in your menu."))
        return redirect("home")

    return handle(form, save, lambda: render(request, "first_run/site.html", {"form": form}))
