from datetime import UTC, datetime

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator

# In the years 1 and 9999, a time can overflow when it is converted to UTC.
EARLIEST, LATEST = datetime(2, 1, 1, tzinfo=UTC), datetime(9999, 1, 1, tzinfo=UTC)


class NoteForm(forms.Form):
    author = forms.IntegerField()
    """A page can outlive its session, and must not save its text in the next player's note."""
    text = forms.CharField(required=False)
    opened_at = forms.DateTimeField(validators=[MinValueValidator(EARLIEST), MaxValueValidator(LATEST)])
    overwrite = forms.BooleanField(required=False)
