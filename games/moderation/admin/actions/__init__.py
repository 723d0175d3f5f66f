"""Moderators' actions. Each is a form that calls its service."""
