"""Following players, and finding them by name."""
