from allauth.account.auth_backends import AuthenticationBackend

from . import names
from .models import User


class Backend(AuthenticationBackend):
    def user_can_authenticate(self, user: User) -> bool:
        """Django also asks this of every session, so a suspension holds from the next request on."""
        return user.has_access

    def _authenticate_by_username(self, username: str, password: str) -> User | None:
        return self._check_password(names.find_user(username), password)
