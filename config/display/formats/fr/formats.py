"""Django's French puts nothing between a date and its time, which reads badly inside a sentence."""

DATETIME_FORMAT = "j F Y à H:i (T)"
