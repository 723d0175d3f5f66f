from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from accounts import names, two_factor


class Command(BaseCommand):
    help = "Turn two-factor authentication off for a player who has lost their app and recovery codes."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username")

    def handle(self, *args: Any, username: str, **options: Any) -> None:
        user = names.find_user(username)
        if user is None:
            raise CommandError(f"No player is named {username!r}.")
        removed, _ = two_factor.factors_of(user).delete()
        if not removed:
            raise CommandError(f"{user.username} does not use two-factor authentication.")
        user.end_sessions()  # The lost phone may still be logged in.
        self.stdout.write(f"{user.username} can now log in without a code.")
