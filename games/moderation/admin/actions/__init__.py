"""Moderators' actions. Each is a form that previews its consequences, then calls its service."""
