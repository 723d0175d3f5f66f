from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from config.http.redirects import go_back

from .choices import Theme, set_choice_cookie


@require_POST
def set_display(request: HttpRequest) -> HttpResponse:
    """Set the language or theme from the footer. Cookies make this work for visitors too."""
    response = go_back(request, "/")
    for name, allowed in ("language", dict(settings.LANGUAGES)), ("theme", Theme.values):
        if (value := request.POST.get(name, "")) in allowed:
            set_choice_cookie(response, name, value)
            if request.user.is_authenticated:
                setattr(request.user, name, value)
                request.user.save(update_fields=[name])
    return response
