"""The base of every form that edits a stored row."""

from typing import Any, ClassVar

from django import forms
from django.http import QueryDict


class EditForm(forms.ModelForm):
    """Changes only what was changed in it, as its page may be older than the row.

    Each field is sent with the value that its page first showed. One that still has that value takes the
    stored one instead, so `clean` sees what will be stored, and `changed_data` names what really changes.

    Its view needs `never_cache`. Otherwise, undoing a change after going Back would look like no change.
    """

    changed_together: ClassVar[set[str]] = set()
    """Fields that make one value. If one of them is changed, all count as they were sent."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for field in self.fields.values():
            field.show_hidden_initial = True
        if self.is_bound:
            self._take_stored_values()

    def _take_stored_values(self) -> None:
        assert isinstance(self.data, QueryDict)
        self.data = data = self.data.copy()
        stored = {field.name: "" if field.initial is None else str(field.initial) for field in self}
        for field in self:
            data.setdefault(field.html_initial_name, stored[field.name])
        changed = {name for name in self.changed_data if not self._is_left_out(name)}
        if changed & self.changed_together:
            changed |= self.changed_together
        for field in self:
            data[field.html_initial_name] = stored[field.name]
            if field.name not in changed:
                data[field.html_name] = stored[field.name]
        del self.changed_data  # It is cached.

    def _is_left_out(self, name: str) -> bool:
        return self.fields[name].widget.value_omitted_from_data(self.data, self.files, self.add_prefix(name))
