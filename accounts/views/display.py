from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from accounts.models import User
from accounts.redirects import go_back

YEAR = 365 * 24 * 3600


@require_POST
def set_display(request: HttpRequest) -> HttpResponse:
    """The footer's switches. They work for visitors too, through cookies."""
    response = go_back(request, "/")
    for name, allowed in ("language", dict(settings.LANGUAGES)), ("theme", User.Theme.values):
        if (value := request.POST.get(name, "")) in allowed:
            remember(response, name, value)
            if request.user.is_authenticated:
                User.objects.filter(pk=request.user.pk).update(**{name: value})
    return response


def remember(response: HttpResponse, name: str, value: str) -> None:
    """Keep a choice in this browser, so that it outlasts logging out. An empty value forgets it."""
    if value:
        response.set_cookie(name, value, max_age=YEAR, samesite="Lax", secure=settings.HTTPS, httponly=True)
    else:
        response.delete_cookie(name)
