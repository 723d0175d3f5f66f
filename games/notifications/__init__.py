"""Telling players what happened while they were away: on the site, and by mail."""
