from .access import ApiToken, Block
from .first_admin import FirstAdminLink
from .login import DeviceLink, PasskeyHandle
from .mail import MailFailure
from .user import FOR_GOOD, User
