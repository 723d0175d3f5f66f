"""Matches on one device, and playing on from a position."""
