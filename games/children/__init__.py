"""Children's accounts: their cards, the pages that they may open, and what their leaders can do."""
