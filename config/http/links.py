import base64

import qrcode
from django.conf import settings
from django.http import HttpRequest
from qrcode.image.svg import SvgPathFillImage


def link_to_share(request: HttpRequest, path: str) -> str:
    """Prefers the configured address, as a proxy may not forward the Host header."""
    return request.build_absolute_uri((settings.BASE_URL if settings.BASE_URL_IS_SET else "") + path)


def qr_svg(link: str) -> bytes:
    return qrcode.make(link, image_factory=SvgPathFillImage).to_string()


def qr_data_url(link: str) -> str:
    """For a link that is secret, so that its picture has no address of its own."""
    return f"data:image/svg+xml;base64,{base64.b64encode(qr_svg(link)).decode()}"
