// The board on the page, and how a new one from the server takes its place. Fires board:drawn for each.
// Its layers are the picture, the pieces that are moving, and above them `svg`, with all that a tap changes.
const Board = { root: null, svg: null };

(() => {
  const facts = new Map();
  let incoming, focused;

  Board.draw = (parent, tag, attributes) => {
    const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    return parent.appendChild(element);
  };

  Board.square = ({ x, y }, size, attributes) => `<rect x="${x - size / 2}" y="${y - size / 2}" width="${size}" height="${size}" ${attributes}/>`;

  Board.about = (piece) => {
    if (!facts.has(piece)) facts.set(piece, { ...document.getElementById(piece).dataset });
    return facts.get(piece);
  };

  Board.icon = (piece) => {
    const svg = Board.draw(document.createDocumentFragment(), "svg", { class: "piece", viewBox: "-50 -50 100 100", "aria-hidden": true });
    Board.draw(svg, "use", { href: `#${piece}` });
    return svg;
  };

  // Runs something that replaces elements, and then puts the keyboard's focus back, or on the board.
  Board.keepFocus = (change) => {
    const { id } = Board.root.contains(document.activeElement) ? document.activeElement : {};
    change();
    if (id && document.activeElement.id !== id) refocus(id);
  };

  function refocus(id) {
    (document.getElementById(id) ?? Board.spots.get(Board.cursor).button).focus({ preventScroll: true });
  }

  // A board that came whole: with the page, or with a step of a replay.
  function adopt(root) {
    const [frame, svg] = [root.querySelector(".board"), root.querySelector(".controls")];
    Object.assign(Board, { root, frame, svg });
    Board.overlay = Board.draw(svg, "g", { "aria-hidden": true, class: "overlay" });
    Board.badges = Board.draw(svg, "g", { "aria-hidden": true, class: "badges" });
    Board.buttons = Board.draw(svg, "g", { class: "spots" });
    frame.setAttribute("role", "application");
    if (document.getElementById("keys")) frame.setAttribute("aria-describedby", "keys");
    Patch.remember(root.querySelector(".picture"));
    Board.picture = Picture.read(root.querySelector(".picture"));
  }

  function patch(next) {
    const { root } = Board;
    for (const name of root.getAttributeNames()) if (!next.hasAttribute(name)) root.removeAttribute(name);
    for (const { name, value } of next.attributes) if (name !== "class") Patch.attribute(root, name, value);
    // Only a page's first board has the ratings.
    for (const rating of next.querySelectorAll(".elo")) rating.textContent = document.getElementById(rating.id)?.textContent;
    // The list of players is compared without its cards, so that one card can change by itself.
    const cards = Patch.markupsIn(next.querySelector(".players"));
    next.querySelector(".players").replaceChildren();
    Patch.children(root.querySelector(".match-info"), Patch.markupsIn(next.querySelector(".match-info")));
    Patch.children(root.querySelector(".players"), cards);
    // Scripts fill the turn's card, so it starts afresh.
    const [stage, nextStage] = [root.querySelector(".stage"), next.querySelector(".stage")];
    while (stage.nextElementSibling) stage.nextElementSibling.remove();
    while (nextStage.nextElementSibling) root.append(nextStage.nextElementSibling);
    Board.picture = Picture.read(next.querySelector(".picture"));
  }

  function update() {
    const [root, next] = [document.querySelector(".match"), incoming];
    if (root === Board.root && !next) return;
    incoming = null;
    // The copy has the last board's attributes, and none of its content.
    const before = { root: Board.root?.cloneNode(), frame: Board.frame };
    const open = [...(Board.root?.querySelectorAll("details[id][open]") ?? [])];
    if (root !== Board.root) adopt(root);
    if (next) patch(next);
    for (const { id } of open) document.getElementById(id)?.setAttribute("open", "");
    if (!Board.playing) Picture.show(Board.picture);
    Board.placeSpots();
    const lost = document.activeElement === document.body && focused;
    document.dispatchEvent(new CustomEvent("board:drawn", { detail: before }));
    if (lost) refocus(lost);
  }

  htmx.defineExtension("patch", {
    handleSwap: (style, target, fragment) => style === "patch" && Boolean((incoming = fragment.firstElementChild)),
  });
  document.addEventListener("DOMContentLoaded", update);
  document.addEventListener("htmx:afterSwap", update);
  document.addEventListener("focusin", ({ target }) => (focused = Board.root?.contains(target) && target.id));
  document.addEventListener("pointerdown", () => (focused = null));
})();
