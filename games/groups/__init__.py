"""Groups: a class, a family or a club, with its members, its page and its seasons."""
