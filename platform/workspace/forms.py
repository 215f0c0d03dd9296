from django import forms
from django.contrib.auth.forms import BaseUserCreationForm
from django.forms.renderers import TemplatesSetting

from workspace.models.people import User


class Renderer(TemplatesSetting):
    form_template_name = "forms/form.html"


class AccountForm(BaseUserCreationForm):  # type: ignore[type-arg]
    password1 = forms.CharField(
        label="Password",
        strip=False,
        help_text="At least 8 characters.",
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )
    password2 = forms.CharField(
        label="Password again", strip=False, widget=forms.PasswordInput({"autocomplete": "new-password"})
    )

    class Meta:
        model = User
        fields = ["username"]
        help_texts = {"username": ""}
