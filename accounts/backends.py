from typing import Any

from allauth.account.auth_backends import AuthenticationBackend
from django.db import DEFAULT_DB_ALIAS
from django.db.models import QuerySet
from django.http import HttpRequest

from config.queries import CompiledQuery, columns

from . import addresses, names
from .models import User

MAX_UNCONFIRMED_TRIED = 2
"""How many of the accounts that have entered an address without confirming it are tried at log-in."""


class Backend(AuthenticationBackend):
    def get_user(self, user_id: int) -> User | None:
        users = (User.from_db(DEFAULT_DB_ALIAS, (), row) for row in _user_row(user_id))
        return next(filter(self.user_can_authenticate, users), None)

    def user_can_authenticate(self, user: User) -> bool:
        """It is also asked for every session, so a suspension applies from the next request."""
        return user.has_access

    def _authenticate(self, request: HttpRequest | None, **credentials: str) -> User | None:
        name, email, password = (credentials.get(key) or "" for key in ("username", "email", "password"))
        user = self._check_password(names.find_user(name), password)
        return self._authenticate_by_email(email, password) if email and not user else user

    def _authenticate_by_email(self, email: str, password: str) -> User | None:
        """Hashes a fixed number of times on failure, so timing does not reveal who has the address."""
        self._did_check_password = True
        unconfirmed = addresses.unconfirmed_users(email, MAX_UNCONFIRMED_TRIED)
        padding = [None] * (MAX_UNCONFIRMED_TRIED - len(unconfirmed))
        for user in [addresses.owner(email), *unconfirmed, *padding]:
            if user is None:
                self._mitigate_timing_attack(password)
            elif user.check_password(password):
                if user.has_access:
                    return user
                self._stash_user(user)  # allauth reads this to say why they cannot log in.
                break
        return None


@CompiledQuery
def _user_row(pk: int) -> QuerySet[User, Any]:
    return User.objects.filter(pk=pk).values_list(*columns(User))
