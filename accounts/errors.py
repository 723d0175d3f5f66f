class AccountError(Exception):
    """A refusal. Its text is translated and meant for the player."""

    def __init__(self, message: str, retry_after: int = 0) -> None:
        super().__init__(message)
        self.retry_after = retry_after
