from django.urls import path

from .views import notices, settings

urlpatterns = [
    path("notices/", notices.notices, name="notices"),
    path("notices/count/", notices.count, name="notices_count"),
    path("unsubscribe/<str:token>/", notices.unsubscribe, name="unsubscribe"),
    path("settings/alerts/", settings.alerts, name="alerts"),
    path("settings/alerts/device/", settings.device, name="alerts_device"),
    path("settings/alerts/webhooks/", settings.add_webhook, name="alerts_add_webhook"),
    path("settings/alerts/<int:receiver_id>/test/", settings.send_test, name="alerts_test"),
    path("settings/alerts/<int:receiver_id>/remove/", settings.remove, name="alerts_remove"),
]
