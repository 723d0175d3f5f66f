from .access import ApiToken, Block
from .mail import MailFailure
from .user import FOR_GOOD, User
