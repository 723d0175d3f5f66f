"""Swiss and round-robin tournaments."""
