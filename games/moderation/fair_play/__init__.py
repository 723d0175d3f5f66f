"""Screening rated matches for play that follows the computer. It only informs moderators."""
