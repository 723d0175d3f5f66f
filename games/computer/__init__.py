"""Playing the computer: its turns, hints, and the guests who may play nobody else."""
