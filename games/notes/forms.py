from django import forms


class NoteForm(forms.Form):
    text = forms.CharField(required=False)
    opened_at = forms.DateTimeField()
    overwrite = forms.BooleanField(required=False)
