"""Queries on a move's own path. Django takes several times longer to build one than to run it."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection
from django.db.models import BigIntegerField, Model, QuerySet

_FIRST_PLACEHOLDER = 1_987_654_321


class CompiledQuery:
    """Decorates a function that makes a `values_list` from numbers or texts. Its SQL is built only once.

    So nothing else in it may vary, not even the time. Calling it returns the rows.
    """

    def __init__(self, build: Callable[..., QuerySet[Any, Any]]) -> None:
        self.build = build

    def __call__(self, *values: int | str) -> list[Sequence[Any]]:
        if any(isinstance(value, int) and abs(value) > BigIntegerField.MAX_BIGINT for value in values):
            return []  # SQLite would refuse the number.
        # By text, which is what a text field has made of its placeholder.
        given = {str(placeholder): value for placeholder, value in enumerate(values, _FIRST_PLACEHOLDER)}
        compiler, sql, params, converters = self._compiled
        with connection.cursor() as cursor:
            cursor.execute(sql, [given.get(str(param), param) for param in params])
            return list(compiler.apply_converters(cursor.fetchall(), converters))

    @cached_property
    def _compiled(self) -> tuple[Any, str, Sequence[Any], Any]:
        rows = self.build(*range(_FIRST_PLACEHOLDER, _FIRST_PLACEHOLDER + self.build.__code__.co_argcount))
        compiler = rows.query.get_compiler(DEFAULT_DB_ALIAS)
        sql, params = compiler.as_sql()
        return compiler, sql, params, compiler.get_converters([column for column, _, _ in compiler.select])


def columns(model: type[Model], through: str = "") -> list[str]:
    """The names for `values_list` that give a whole row, in the order that `from_db` expects."""
    return [f"{through}{field.attname}" for field in model._meta.concrete_fields]
