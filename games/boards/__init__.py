"""A position and a viewer -> what to draw. No Django, and no words: games.wording has those."""
