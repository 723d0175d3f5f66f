"""A streak counts the puzzles solved in a row at the first try. Only the first meeting with one counts."""

from .models import Progress


def record_miss(progress: Progress, puzzle_id: int) -> None:
    if is_new(progress, puzzle_id):
        progress.missed.append(puzzle_id)
        progress.streak = 0


def record_solution(progress: Progress, puzzle_id: int) -> None:
    if is_new(progress, puzzle_id):
        progress.streak += 1
        progress.best_streak = max(progress.best_streak, progress.streak)
    if puzzle_id not in progress.solved:
        progress.solved.append(puzzle_id)


def add_visit(account: Progress, visit: Progress) -> None:
    """Count a visitor's tries as their account's, so that a puzzle that it had already met counts no more."""
    first_tries = [puzzle_id for puzzle_id in visit.solved if puzzle_id not in visit.missed]
    if all(is_new(account, puzzle_id) for puzzle_id in first_tries):
        account.best_streak = max(account.best_streak, visit.best_streak)
    for puzzle_id in visit.missed:
        record_miss(account, puzzle_id)
    since_last_miss = first_tries[len(first_tries) - visit.streak :]
    account.solved += [each for each in visit.solved if each not in (*since_last_miss, *account.solved)]
    for puzzle_id in since_last_miss:
        record_solution(account, puzzle_id)


def is_new(progress: Progress, puzzle_id: int) -> bool:
    return puzzle_id not in progress.solved and puzzle_id not in progress.missed
