"""Signing up and signing in."""

AUTH_APPS = ["accounts", "allauth", "allauth.account"]
AUTH_MIDDLEWARE = ["allauth.account.middleware.AccountMiddleware"]

AUTH_USER_MODEL = "accounts.User"
