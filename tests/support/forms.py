"""Reading a page's forms, to send them as a browser without JavaScript would."""

from html.parser import HTMLParser
from urllib.parse import urlencode


class Form:
    def __init__(self, action):
        self.action, self.fields = action, {}

    def send(self, client, **typed):
        body = urlencode(self.fields | typed, doseq=True)
        return client.post(self.action, body, content_type="application/x-www-form-urlencoded")


class _Reader(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.path, self.forms, self.current = path, [], None

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        if tag == "form":
            self.current = Form(attributes.get("action") or self.path)
            self.forms += [self.current] * (attributes.get("method", "").lower() == "post")
        elif tag == "input" and attributes.get("type") == "hidden" and self.current:
            self.current.fields[attributes["name"]] = attributes.get("value", "")


def forms_of(html, path=""):
    """Those that post, each with its hidden fields."""
    reader = _Reader(path)
    reader.feed(html)
    return reader.forms


def form_on(client, path, action=None):
    """The page's last form that posts to `action`, or to the page itself."""
    forms = forms_of(client.get(path).text, path)
    return [form for form in forms if form.action == (action or path)][-1]
