"""The bots' evaluation of DiTiC positions."""
