from .act import OrganiserAct
from .entrant import Entrant
from .table import Table
from .tournament import Series, Tournament, new_invite

__all__ = ["Entrant", "OrganiserAct", "Series", "Table", "Tournament", "new_invite"]
