"""Language, time zone and theme."""
