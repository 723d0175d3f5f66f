"""The mail channel, which groups all that is waiting into one message."""
