"""Moderators' actions, each a form that can say what it would do before it calls its service."""
