"""The words of a page that a person sees or hears, apart from code and what declares its own language."""

from html.parser import HTMLParser

SPOKEN = {"alt", "aria-description", "aria-label", "placeholder", "title"}
NOT_PROSE = {"code", "pre", "script", "textarea"}


class _Reader(HTMLParser):
    def __init__(self):
        super().__init__()
        self.texts = []
        self.skipping = None

    def handle_starttag(self, tag, attrs):
        if tag in NOT_PROSE or (tag != "html" and "lang" in dict(attrs)):
            self.skipping = self.skipping or tag
        for name, value in attrs:
            if value and (name in SPOKEN or (name == "content" and ("name", "description") in attrs)):
                self.texts.append(value)

    def handle_endtag(self, tag):
        if tag == self.skipping:
            self.skipping = None

    def handle_data(self, data):
        if not self.skipping:
            self.texts.append(data)


def visible_texts(html):
    reader = _Reader()
    reader.feed(html)
    reader.close()
    return [" ".join(text.split()) for text in reader.texts if text.strip()]
