"""Downloading your data, and deleting your account. Both gather from the other features."""
