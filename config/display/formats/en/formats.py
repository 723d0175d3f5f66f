"""English dates for readers in any country. Django's own are American: "Dec. 25, 2026, 3:55 p.m."."""

DATE_FORMAT = "j M Y"
TIME_FORMAT = "H:i"
DATETIME_FORMAT = "j M Y, H:i (T)"
"""With its zone, since a browser's own is not known on its first page."""
MONTH_DAY_FORMAT = "j F"
