from .access import ApiToken, Block
from .login import DeviceLink, PasskeyHandle
from .mail import MailFailure
from .user import FOR_GOOD, User
