"""Telling players what happened while they were away: on the site, by mail, by push and by webhook."""
