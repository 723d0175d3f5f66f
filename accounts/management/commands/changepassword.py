import getpass
from typing import Any

from django.contrib.auth.management.commands import changepassword

from accounts import recovery
from accounts.models import User


class Command(changepassword.Command):
    """Django's command, with the further effects of a password reset."""

    def handle(self, *args: Any, **options: Any) -> str | None:
        report = super().handle(*args, **options)
        user = User.objects.get(username=options["username"] or getpass.getuser())
        if revoked := recovery.revoke_old_access(user):
            return f"{report}\nAPI tokens revoked: {revoked}"
        return report
