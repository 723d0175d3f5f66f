from .audit import Act, AppendOnlyError, AuditEntry
from .report import Report

__all__ = ["Act", "AppendOnlyError", "AuditEntry", "Report"]
