"""Moderators, and their actions as they take them in the admin."""

from django.contrib.auth.models import Group
from django.urls import reverse

from games.moderation import rights
from games.notifications import texts
from games.notifications.models import Notice
from tests.support.people import make_user

REASON = "It was not fair play."


def make_moderator(name="mona"):
    """Put in the group and nothing more."""
    user = make_user(name)
    user.groups.add(Group.objects.get(name=rights.GROUP))
    return user


def make_superuser(name="rhea"):
    return make_user(name, is_staff=True, is_superuser=True)


def page_of(row, name="change"):
    return reverse(f"admin:{row._meta.app_label}_{row._meta.model_name}_{name}", args=[row.pk])


def preview(client, url, **data):
    return client.post(url, {"reason": REASON, **data})


def confirm(client, url, **data):
    """Preview, then confirm. A refusal, or an action that has no preview, is returned as it is."""
    response = preview(client, url, **data)
    if response.status_code != 200 or "secret" in response.context:
        return response
    return preview(client, url, **data, confirm=response.context["preview_digest"])


def notices_of(user):
    return [texts.words(notice) for notice in Notice.objects.filter(user=user).order_by("pk")]
