"""Who may sign up, and what a private site shows to outsiders."""
