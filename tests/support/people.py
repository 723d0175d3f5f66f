from allauth.account.models import EmailAddress

from accounts.models import User

PASSWORD = "nine grids and a die"


def make_user(name, *, verified=False, **fields):
    """An account whose password is PASSWORD. `verified` gives it a verified address."""
    if verified:
        fields["email"] = f"{name}@example.org"
    user = User.objects.create_user(username=name, password=PASSWORD, **fields)
    if verified:
        EmailAddress.objects.create(user=user, email=user.email, verified=True, primary=True)
    return user
