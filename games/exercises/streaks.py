"""A streak counts the puzzles solved in a row at the first try. Only the first meeting with one counts."""

from .models import Progress


def record_miss(progress: Progress, number: int) -> None:
    if is_new(progress, number):
        progress.missed.append(number)
        progress.streak = 0


def record_solution(progress: Progress, number: int) -> None:
    if is_new(progress, number):
        progress.streak += 1
        progress.best_streak = max(progress.best_streak, progress.streak)
    if number not in progress.solved:
        progress.solved.append(number)


def add_visit(account: Progress, visit: Progress) -> None:
    """Count a visitor's tries as their account's, so that a puzzle that it had already met counts no more."""
    first_tries = [number for number in visit.solved if number not in visit.missed]
    if all(is_new(account, number) for number in first_tries):
        account.best_streak = max(account.best_streak, visit.best_streak)
    for number in visit.missed:
        record_miss(account, number)
    since_last_miss = first_tries[len(first_tries) - visit.streak :]
    account.solved += [n for n in visit.solved if n not in since_last_miss and n not in account.solved]
    for number in since_last_miss:
        record_solution(account, number)


def is_new(progress: Progress, number: int) -> bool:
    return number not in progress.solved and number not in progress.missed
