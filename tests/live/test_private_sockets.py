import pytest
from channels.db import database_sync_to_async as sync

from accounts.models import User
from config.models import SiteSettings
from games.live.sockets import RELOAD
from tests.support.matches import play_one, start_match
from tests.support.people import make_user


@pytest.fixture
def match(transactional_db, alice, bob):
    return start_match("ditic", [alice, bob])


async def test_a_site_that_turns_private_keeps_only_the_sockets_of_accounts(open_page, hub, match, alice):
    guest = await sync(make_user)("guest:1", kind=User.Kind.GUEST)
    path = f"/ws/matches/{match.pk}/?revision={match.revision}"
    member, *outsiders = [await open_page(path, user) for user in (alice, guest, None)]

    await sync(SiteSettings(signups="closed", private=True).save)()
    await hub._check_sessions()

    assert [await page.closed() for page in outsiders] == [RELOAD] * 2
    for address, user in (path, guest), (path, None), ("/ws/lobby/", None), ("/ws/", None):
        assert await open_page(address, user) is None
    after = await sync(play_one)(match)
    assert f'data-revision="{after.revision}"' in await member.board()
