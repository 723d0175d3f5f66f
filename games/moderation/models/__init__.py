from .announcement import Announcement
from .audit import Act, AuditEntry
from .report import Report
