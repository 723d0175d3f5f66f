"""A streak counts the puzzles solved in a row at the first try. Only the first meeting with one counts."""

from .models import Progress


def record_miss(progress: Progress, mark: int) -> None:
    if is_new(progress, mark):
        progress.missed.append(mark)
        progress.streak = 0


def record_solution(progress: Progress, mark: int) -> None:
    if is_new(progress, mark):
        progress.streak += 1
        progress.best_streak = max(progress.best_streak, progress.streak)
    if mark not in progress.solved:
        progress.solved.append(mark)


def add_visit(account: Progress, visit: Progress) -> None:
    """Count a visitor's tries as their account's, so that a puzzle that it had already met counts no more."""
    first_tries = [mark for mark in visit.solved if mark not in visit.missed]
    if all(is_new(account, mark) for mark in first_tries):
        account.best_streak = max(account.best_streak, visit.best_streak)
    for mark in visit.missed:
        record_miss(account, mark)
    since_last_miss = first_tries[len(first_tries) - visit.streak :]
    account.solved += [mark for mark in visit.solved if mark not in (*since_last_miss, *account.solved)]
    for mark in since_last_miss:
        record_solution(account, mark)


def is_new(progress: Progress, mark: int) -> bool:
    return mark not in progress.solved and mark not in progress.missed
