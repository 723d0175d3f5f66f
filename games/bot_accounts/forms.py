from django import forms
from django.utils.translation import gettext_lazy as _


class DeclarationForm(forms.Form):
    understood = forms.BooleanField(label=_("A program plays on this account, and I cannot undo this."))
