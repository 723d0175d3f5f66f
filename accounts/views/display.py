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
            response.set_cookie(name, value, max_age=YEAR, samesite="Lax", secure=request.is_secure())
            if request.user.is_authenticated:
                User.objects.filter(pk=request.user.pk).update(**{name: value})
    return response
