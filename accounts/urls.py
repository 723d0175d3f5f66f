from django.urls import include, path

from . import views

urlpatterns = [
    path("accounts/2fa/totp/activate/", views.activate_two_factor, name="mfa_activate_totp"),
    path("accounts/", include("allauth.urls")),
    path("settings/", views.preferences, name="settings"),
    path("settings/tokens/", views.api_tokens, name="api_tokens"),
    path("settings/tokens/<int:token_id>/revoke/", views.revoke_token, name="revoke_token"),
]
