from django.urls import URLPattern, path, re_path
from django.urls.conf import include
from django.views.decorators.cache import never_cache
from ninja import NinjaAPI

from . import errors, lists, matches
from .auth import Token

# The interactive pages load scripts from other hosts, which the site's policy forbids.
api = NinjaAPI(title="Tessera", version="1", urls_namespace="api", auth=Token(), docs_url=None)
api.add_router("", matches.router)
api.add_router("", lists.router)
for kind, handler in errors.HANDLERS.items():
    api.add_exception_handler(kind, handler)

_calls, _app, _namespace = api.urls
for _call in _calls:
    if isinstance(_call, URLPattern):
        _call.callback = never_cache(errors.explaining_methods(_call.callback))

urlpatterns = [
    path("", errors.no_such_call),
    path("", include((_calls, _app), _namespace)),
    re_path("", errors.no_such_call),
]
