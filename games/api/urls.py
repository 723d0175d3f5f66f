from functools import cached_property

from django.urls import URLPattern, include, path, re_path
from django.views.decorators.cache import never_cache
from ninja import NinjaAPI
from ninja.errors import HttpError, ValidationError
from ninja.openapi.schema import OpenAPISchema

from config.http.moves import is_move, move

from . import account, errors, groups, lists, matches, puzzles, tournaments, webhooks
from .auth import Token, guard_schema


class Api(NinjaAPI):
    def get_openapi_schema(self, **arguments: object) -> OpenAPISchema:
        return self._schema

    @cached_property
    def _schema(self) -> OpenAPISchema:
        """Building it takes a second, and anyone can ask for it."""
        return super().get_openapi_schema()


# The interactive pages load scripts from other hosts, which the site's policy forbids.
api = Api(
    title="Tessera",
    version="1",
    urls_namespace="api",
    auth=Token(),
    docs_url=None,
    docs_decorator=guard_schema,
)
api.add_router("", matches.router)
api.add_router("", account.router)
api.add_router("", groups.router)
api.add_router("", lists.router)
api.add_router("", puzzles.router)
api.add_router("", tournaments.router)
api.add_router("", webhooks.router)
# django-ninja has handlers of its own for the first two, which it would prefer to that of `Exception`.
for kind in HttpError, ValidationError, Exception:
    api.add_exception_handler(kind, errors.handle)

_calls, _app, _namespace = api.urls
for _call in _calls:
    if isinstance(_call, URLPattern):
        _call.callback = never_cache(errors.with_json_405(_call.callback))
        # django-ninja names a route after its function, but wraps that in a view without its mark.
        if is_move(vars(matches).get(_call.name or "")):
            move(_call.callback)

urlpatterns = [
    path("", errors.no_such_call, name="no_such_call"),
    path("", include((_calls, _app), _namespace)),
    re_path("", errors.no_such_call, name="no_such_call"),
]
