from playwright.sync_api import expect

from config.http import try_again
from config.refusals import Refusal


def refuse_once(page, rf, path):
    """The first request for `path` gets what a busy server sends, with a shorter wait."""

    def refuse(route):
        sent = route.request
        request = rf.generic(
            sent.method,
            path,
            sent.post_data or "",
            sent.headers.get("content-type", ""),
            headers={"Origin": sent.headers.get("origin", ""), "Host": sent.url.split("/")[2]},
        )
        response = try_again.page(request, Refusal("unavailable", "Too busy.", status=503, retry_after=1))
        refused.append(sent.method)
        route.fulfill(status=503, headers=dict(response.items()), body=response.content)

    refused = []
    page.route(lambda url: url.endswith(path), refuse, times=1)
    return refused


def test_a_refused_page_and_then_its_form_both_come_through_by_themselves(visit, rf, alice, bob):
    page, path = visit(user=alice, phone=True), "/report/?player=bob"
    refused = refuse_once(page, rf, path)
    page.goto(path)
    page.get_by_label("Something else").check()
    page.get_by_label("What happened?").fill('Two "lines",\nand <b>more</b>')
    assert refused == ["GET"]

    refused = refuse_once(page, rf, path)
    page.get_by_role("button", name="Send the report").click()

    expect(page.get_by_text("A moderator will read your report")).to_be_visible()
    assert (refused, alice.reports_made.get().text) == (["POST"], 'Two "lines",\nand <b>more</b>')
