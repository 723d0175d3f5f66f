from .access import ApiToken, Block
from .site import SitePage, SiteSettings
from .user import FOR_GOOD, User

__all__ = ["FOR_GOOD", "ApiToken", "Block", "SitePage", "SiteSettings", "User"]
