"""Separate processes for the computer's searches, so that none slows a server or worker. No Django."""
