"""Signing up and signing in. docs/operators/limits.md explains the limits."""

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["accounts.backends.Backend"]
PASSWORD_HASHERS = ["accounts.hashers.Argon2Hasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "UserAttributeSimilarity", "CommonPassword", "NumericPassword")
]
PASSWORD_RESET_TIMEOUT = 24 * 3600
# A slow match lasts for months, and a player without email has no easy way back in.
SESSION_COOKIE_AGE = 180 * 24 * 3600
SESSION_ENGINE = "accounts.sessions"
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "/"
LANGUAGE_COOKIE_NAME = "language"
FORMAT_MODULE_PATH = "config.display.formats"
FORM_RENDERER = "config.forms.widgets.FormRenderer"

ACCOUNT_ADAPTER = "games.login.Adapter"
ACCOUNT_FORMS = {
    "login": "accounts.forms.auth.LoginForm",
    "signup": "accounts.forms.auth.SignupForm",
    "add_email": "accounts.forms.auth.AddEmailForm",
    "reset_password": "accounts.forms.auth.ResetPasswordForm",
    "change_password": "accounts.forms.auth.ChangePasswordForm",
    "set_password": "accounts.forms.auth.SetPasswordForm",
    "reset_password_from_key": "accounts.forms.auth.ResetPasswordKeyForm",
}
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "password1*", "password2*", "email"]
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_EMAIL_VERIFICATION = "optional"
ACCOUNT_EMAIL_SUBJECT_PREFIX = ""
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
# Any account may enter any address. Only one can confirm it.
ACCOUNT_PREVENT_ENUMERATION = "strict"
# An email address can reset the password, so changing it requires a recent password or passkey.
ACCOUNT_REAUTHENTICATION_REQUIRED = True
ACCOUNT_REAUTHENTICATION_METHODS = {"password", "mfa"}
# Limits by IP allow for a school class of 40 who all make mistakes. Those by key protect one account.
ACCOUNT_RATE_LIMITS = {
    "signup": "100/m/ip,300/h/ip",
    "login": "120/m/ip",
    "login_failed": "100/5m/ip,10/5m/key",
    "reset_password": "60/10m/ip,3/10m/key",
    "reset_password_from_key": "60/m/ip",
    "manage_email": "10/m/user,30/h/user",
    # allauth's limit is silent, and anyone can use it up. accounts/addresses.py has ours.
    "confirm_email": None,
}

MFA_ADAPTER = "accounts.mfa_adapter.MfaAdapter"
MFA_FORMS = {
    "authenticate_webauthn": "accounts.forms.two_factor.NoPasskeyForCodeForm",
    "generate_recovery_codes": "accounts.forms.two_factor.GenerateRecoveryCodesForm",
}
MFA_WEBAUTHN_USER_VERIFICATION = "required"
# Without "webauthn", whose pages treat a passkey as a second factor. accounts/views/ has ours.
MFA_SUPPORTED_TYPES = ["totp", "recovery_codes"]
MFA_TOTP_TOLERANCE = 1
# On a site without a mail server no address is ever verified.
MFA_ALLOW_UNVERIFIED_EMAIL = True
