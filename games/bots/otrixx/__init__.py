"""The bots' evaluation of Otrixx positions."""
