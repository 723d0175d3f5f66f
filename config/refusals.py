"""How services say no. A refusal changes nothing, and its message is fit to show a player."""

from typing import TYPE_CHECKING, ClassVar

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Refusal(Exception):
    status: ClassVar[int]
    """The HTTP status that pages and the API answer with."""

    def __init__(self, code: str, message: "StrOrPromise") -> None:
        super().__init__(code)
        self.code = code
        self.message = message


class Forbidden(Refusal):
    """This person may not do that."""

    status = 403


class NotFound(Refusal):
    status = 404


class Conflict(Refusal):
    """Not now: things have moved on, or not got there yet."""

    status = 409


class Invalid(Refusal):
    """The request makes no sense as it stands."""

    status = 422


class TooMany(Refusal):
    status = 429

    def __init__(self, code: str, message: "StrOrPromise", retry_after: int = 60) -> None:
        super().__init__(code, message)
        self.retry_after = retry_after
