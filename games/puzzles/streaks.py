"""A streak counts the puzzles solved in a row at the first try. Only the first meeting with one counts."""

from games.exercises.models import Progress


def record_miss(progress: Progress, number: int) -> None:
    if _is_new(progress, number):
        progress.missed.append(number)
        progress.streak = 0


def record_solution(progress: Progress, number: int) -> None:
    if _is_new(progress, number):
        progress.streak += 1
        progress.best_streak = max(progress.best_streak, progress.streak)
    progress.solved = sorted({*progress.solved, number})


def _is_new(progress: Progress, number: int) -> bool:
    return number not in progress.solved and number not in progress.missed
