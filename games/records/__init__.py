"""Match records and the proof of their dice. Standard library only: no Django."""
