"""Reading requests, and redirecting safely."""
