from typing import Any

from allauth.account.auth_backends import AuthenticationBackend
from django.http import HttpRequest

from . import addresses, names
from .models import User

CLAIMANTS_TRIED = 2


class Backend(AuthenticationBackend):
    def user_can_authenticate(self, user: User) -> bool:
        """Django also asks this of every session, so a suspension holds from the next request on."""
        return user.has_access

    def _authenticate(self, request: HttpRequest | None, **credentials: Any) -> User | None:
        name, email, password = (credentials.get(key) or "" for key in ("username", "email", "password"))
        user = self._check_password(names.find_user(name), password)
        return self._authenticate_by_email(email, password) if email and not user else user

    def _authenticate_by_email(self, email: str, password: str) -> User | None:
        """Hashes as often whoever else has entered the address, so neither answer nor delay tells of them."""
        self._did_check_password = True
        claimants = addresses.claimants(email, CLAIMANTS_TRIED)
        for user in [addresses.owner(email), *claimants, *[None] * (CLAIMANTS_TRIED - len(claimants))]:
            if user is None:
                self._mitigate_timing_attack(password)
            elif user.check_password(password):
                if user.has_access:
                    return user
                self._stash_user(user)  # allauth takes them from there, to say why they cannot log in.
                break
        return None
