"""Match records and the proof of their dice. No Django."""
