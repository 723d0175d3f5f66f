from .audit import Act, AuditEntry, SealedError
from .report import Report

__all__ = ["Act", "AuditEntry", "Report", "SealedError"]
