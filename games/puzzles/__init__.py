"""Positions to solve, one a day and then from easy to hard."""
