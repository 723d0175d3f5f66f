"""Copies of the whole site. A copy is a folder with the database and the secret key."""
