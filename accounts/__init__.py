"""Who someone is. Never imports games."""
