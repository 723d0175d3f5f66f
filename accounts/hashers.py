from django.contrib.auth.hashers import Argon2PasswordHasher


class Argon2Hasher(Argon2PasswordHasher):
    """Argon2id in 19 MiB. At Django's 100 MiB, a class logging in together would need gigabytes."""

    memory_cost = 19 * 1024
    time_cost = 3
    parallelism = 1
