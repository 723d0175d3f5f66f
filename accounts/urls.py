from django.urls import include, path

from .views import entrance, other_device, passkeys, settings, two_factor

urlpatterns = [
    # These five take the place of allauth's.
    path("accounts/signup/", entrance.SignUp.as_view(), name="account_signup"),
    path("accounts/login/", entrance.LogIn.as_view(), name="account_login"),
    path("accounts/password/set/", passkeys.set_first_password, name="account_set_password"),
    path("accounts/2fa/totp/activate/", two_factor.activate, name="mfa_activate_totp"),
    path("accounts/2fa/totp/deactivate/", two_factor.deactivate, name="mfa_deactivate_totp"),
    path("accounts/signup/prepare/", entrance.prepare_signup, name="prepare_signup"),
    path("accounts/login/prepare/", entrance.prepare_login, name="prepare_login"),
    # allauth looks for this name.
    path("accounts/reauthenticate/passkey/", passkeys.reauthenticate, name="mfa_reauthenticate_webauthn"),
    path(
        "accounts/reauthenticate/passkey/prepare/",
        passkeys.prepare_reauthentication,
        name="prepare_reauthentication",
    ),
    path("accounts/other-device/", other_device.show, name="other_device"),
    # config/logs.py hides what follows "key/".
    path("accounts/key/<slug:token>/", other_device.log_in, name="other_device_login"),
    path("accounts/", include("allauth.urls")),
    path("settings/", settings.preferences, name="settings"),
    path("settings/passkeys/", passkeys.index, name="passkeys"),
    path("settings/passkeys/add/", passkeys.add, name="add_passkey"),
    path("settings/passkeys/add/prepare/", passkeys.prepare_adding, name="prepare_passkey"),
    path("settings/passkeys/<int:passkey_id>/remove/", passkeys.remove, name="remove_passkey"),
    path("settings/tokens/", settings.api_tokens, name="api_tokens"),
    path("settings/tokens/<int:token_id>/revoke/", settings.revoke_token, name="revoke_token"),
]
