"""allauth takes a passkey for a second factor. These forms undo that."""

from typing import Any

from allauth.mfa.adapter import get_adapter
from allauth.mfa.recovery_codes import forms as recovery_codes
from allauth.mfa.utils import is_mfa_enabled
from allauth.mfa.webauthn.forms import AuthenticateWebAuthnForm


class NoPasskeyForCodeForm(AuthenticateWebAuthnForm):
    """The page for the code tries this form on any POST without a code. One passkey would pass both steps."""

    def clean_credential(self) -> None:
        raise get_adapter().validation_error("incorrect_code")


class GenerateRecoveryCodesForm(recovery_codes.GenerateRecoveryCodesForm):
    def clean(self) -> dict[str, Any]:
        if not is_mfa_enabled(self.user):
            raise get_adapter().validation_error("cannot_generate_recovery_codes")
        return super().clean()
