"""A match's pages: play, replay, record and dice; the rules pages; the record viewer."""
