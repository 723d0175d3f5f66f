"""The site's changes to allauth's two-factor and passkeys."""

from typing import Any

from allauth.core import context
from allauth.mfa.adapter import DefaultMFAAdapter
from allauth.mfa.models import Authenticator
from fido2.utils import websafe_decode

from config.models import SiteSettings

from . import webauthn
from .models import User

PASSKEY, APP = Authenticator.Type.WEBAUTHN, Authenticator.Type.TOTP


class MfaAdapter(DefaultMFAAdapter):
    def is_mfa_enabled(self, user: User, types: list[str] | None = None) -> bool:
        """A passkey stands in for the password, and is never the second factor.

        allauth asks about passkeys alone only to learn whether one can reauthenticate.
        """
        if types != [PASSKEY]:
            types = [each for each in types or [APP] if each != PASSKEY]
        return super().is_mfa_enabled(user, types)

    def get_totp_issuer(self) -> str:
        return SiteSettings.cached().name

    def get_public_key_credential_rp_entity(self) -> dict[str, str]:
        return {"id": webauthn.relying_party_id(context.request), "name": SiteSettings.cached().name}

    def get_public_key_credential_user_entity(self, user: User) -> dict[str, Any]:
        handle = websafe_decode(user.passkey_handle.value)
        return {"id": handle, "name": user.username, "display_name": user.username}
