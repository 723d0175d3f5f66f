"""Refusing what a page from before a restore sends. Its ids and positions may now mean something else."""

from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from django.views.csrf import csrf_failure

from . import restores


class RefusePagesFromBeforeRestore(MiddlewareMixin):
    def process_view(self, request: HttpRequest, view: object, *arguments: object) -> HttpResponse | None:
        # The API's bodies are not forms, and must be left unread.
        is_from_page = request.method == "POST" and not getattr(view, "csrf_exempt", False)
        if is_from_page and restores.is_from_earlier_generation(request):
            return csrf_failure(request)  # It says that the form has expired, and that nothing was changed.
        return None
