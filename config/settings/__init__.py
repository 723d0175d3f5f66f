"""Django's settings. Everything an operator may change comes from the environment."""

from .auth import *  # noqa: F403
from .environment import *  # noqa: F403
from .site import *  # noqa: F403
