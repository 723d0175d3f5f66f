from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from accounts import names, tokens
from config.refusals import Refusal


class Command(BaseCommand):
    help = "Make an API token for a player and print it. It cannot be shown again."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username")

    def handle(self, *args: Any, username: str, **options: Any) -> None:
        user = names.find_user(username)
        if user is None:
            raise CommandError(f"No player is named {username!r}.")
        if not user.has_access:
            raise CommandError(f"{user.username} is suspended or inactive, so a token would not work.")
        try:
            self.stdout.write(tokens.create(user, "create_token"))
        except Refusal as error:
            raise CommandError(error) from error
