from allauth.account.auth_backends import AuthenticationBackend
from django.http import HttpRequest

from . import addresses, names
from .models import User

MAX_UNCONFIRMED_TRIED = 2
"""How many of the accounts that have entered an address without confirming it are tried at log-in."""


class Backend(AuthenticationBackend):
    def user_can_authenticate(self, user: User) -> bool:
        """Django also calls this for every session, so a suspension applies from the next request."""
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
