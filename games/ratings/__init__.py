"""The Elo ladders. All that is stored here is computed from results. See docs/developers/ratings.md."""
