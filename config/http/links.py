from django.conf import settings
from django.http import HttpRequest


def link_to_share(request: HttpRequest, path: str) -> str:
    """Prefers the configured address, as a proxy may not forward the Host header."""
    return request.build_absolute_uri((settings.BASE_URL if settings.BASE_URL_IS_SET else "") + path)
