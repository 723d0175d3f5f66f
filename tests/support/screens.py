"""Checking that a board and its controls are in view together, with nothing covered or cut."""

SCREENS = [(360, 640), (390, 844), (740, 360), (820, 1180), (1366, 768)]

FAULTS = """() => {
  const top = document.querySelector(".exercise") ? ".match-head" : ".player";
  const all = (selector) => [...document.querySelectorAll(selector)];
  const parts = all(`.site-header, ${top}, .stage, .turn, #rematch-button`);
  const extras = all("#refusal:not(:empty), .chat-jump, #push-offer, .connection-lost, #live-call a");
  const kept = all(`.site-header :is(a, summary), ${top}, .stage, .turn :is(.button, .headline)`)
    .filter((part) => part.checkVisibility({ visibilityProperty: true }));
  const box = (part) => part.getBoundingClientRect();
  const name = (part) => part.id || part.className;
  const meet = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
    && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  const inside = (a, b) => a.left >= b.left - 1 && a.top >= b.top - 1
    && a.right <= b.right + 1 && a.bottom <= b.bottom + 1;
  const screen = new DOMRect(0, 0, innerWidth, innerHeight);
  const spills = (part) => part.clientWidth > 1 && part.scrollWidth > part.clientWidth + 1;
  return [
    ...parts.filter((part) => !inside(box(part), screen)).map((part) => `${name(part)} is out of view`),
    ...parts.flatMap((one, index) => parts.slice(0, index).filter((other) => meet(box(one), box(other)))
      .map((other) => `${name(one)} covers ${name(other)}`)),
    ...extras.flatMap((one) => kept.filter((other) => one !== other && meet(box(one), box(other)))
      .map((other) => `${name(one)} covers ${name(other)}`)),
    ...all("html, .site-header > div, .player, .who b, .standing, .note, .turn, .turn .button, .brief p")
      .filter(spills)
      .map((part) => `${name(part)} spills`),
  ];
}"""


def assert_fits(page):
    for width, height in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate(FAULTS) == [], (width, height)
        board = page.locator(".stage").bounding_box()
        assert min(board["width"], board["height"]) > min(width, height) * 0.72, (width, height)
    page.set_viewport_size({"width": 360, "height": 640})
