from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from config.http.redirects import go_back

from .choices import Theme, remember


@require_POST
def set_display(request: HttpRequest) -> HttpResponse:
    """The footer's switches. They work for visitors too, through cookies."""
    response = go_back(request, "/")
    for name, allowed in ("language", dict(settings.LANGUAGES)), ("theme", Theme.values):
        if (value := request.POST.get(name, "")) in allowed:
            remember(response, name, value)
            if request.user.is_authenticated:
                setattr(request.user, name, value)
                request.user.save(update_fields=[name])
    return response
