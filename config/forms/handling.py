"""The usual steps of a page with a form."""

from collections.abc import Callable
from typing import Any

from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse

from config.refusals import Invalid, Refusal


def posted(request: HttpRequest) -> Any:
    """A form's data."""
    return request.POST if request.method == "POST" else None


def handle(
    form: BaseForm, save: Callable[[], HttpResponse], page: Callable[[], HttpResponse]
) -> HttpResponse:
    """Save a valid form. Otherwise show its page, with the reason and with what was typed."""
    try:
        if form.is_valid():
            return save()
    except Refusal as refusal:
        form.add_error(None, str(refusal))
        return refusal.apply_to(page())
    response = page()
    response.status_code = Invalid.status if form.is_bound else 200
    return response
