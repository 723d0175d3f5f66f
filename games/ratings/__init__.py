"""The Elo ladders. Results are the truth; everything stored here follows from them. See docs/ratings.md."""
