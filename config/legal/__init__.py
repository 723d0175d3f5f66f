"""The privacy, terms and contact pages."""
