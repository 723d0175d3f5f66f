"""Signing up and signing in."""

AUTH_APPS = ["accounts", "allauth", "allauth.account", "allauth.mfa", "django.forms"]
AUTH_MIDDLEWARE = ["allauth.account.middleware.AccountMiddleware"]

AUTH_USER_MODEL = "accounts.User"
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "/"
LANGUAGE_COOKIE_NAME = "language"
FORM_RENDERER = "accounts.widgets.FormRenderer"
