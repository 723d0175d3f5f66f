from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from config.models import SitePage

from . import texts


@require_safe
def site_page(request: HttpRequest, slug: str) -> HttpResponse:
    text, language = texts.text_of(slug, request.LANGUAGE_CODE)
    context = {"heading": SitePage.Slug(slug).label, "parts": texts.parts(text), "text_language": language}
    if slug == SitePage.Slug.PRIVACY:
        context["added"] = texts.parts("\n\n".join([*map(str, texts.ABOUT_GROUPS), texts.about_backups()]))
    return render(request, "site/page.html", context)
