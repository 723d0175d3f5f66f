from typing import Any

from django.utils.translation import gettext_lazy as _

from accounts.forms.auth import BaseSignupForm
from config.forms.editing import EditForm
from config.forms.widgets import Choices, Segmented
from config.models import SiteSettings


class NewAdminForm(BaseSignupForm):
    """Checks the name and password as signing up does. It is not saved, as sign-ups may be closed."""

    help_texts = BaseSignupForm.help_texts | {
        "username": _("You also play under this name, so choose a nickname, and not “admin”.")
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields.pop("email", None)


class SiteForm(EditForm):
    class Meta:
        model = SiteSettings
        fields = ["name", "language", "contact", "signups", "private"]
        widgets = {"language": Segmented, "signups": Choices}
