from django.urls import include, path

from .views import settings, two_factor

urlpatterns = [
    path("accounts/2fa/totp/activate/", two_factor.activate, name="mfa_activate_totp"),
    path("accounts/", include("allauth.urls")),
    path("settings/", settings.preferences, name="settings"),
    path("settings/tokens/", settings.api_tokens, name="api_tokens"),
    path("settings/tokens/<int:token_id>/revoke/", settings.revoke_token, name="revoke_token"),
]
