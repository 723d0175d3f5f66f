from django.http import HttpResponse


def lose_replies(get_response):
    """For a browser with this cookie, handles each request, and then answers as a proxy that got no reply."""

    def middleware(request):
        response = get_response(request)
        is_lost = request.COOKIES.get("proxy") == "loses_replies"
        return HttpResponse("Bad Gateway", status=502) if is_lost else response

    return middleware
