from .announcement import Announcement
from .audit import Act, AuditEntry
from .report import Report
from .screening import Evidence, ScreenedSeat, Screening
