// Makes a drawn board something to tap, to walk with the keyboard and to hear.
// Fires board:drawn whenever a new one is on the page, and board:tap for a spot.
const Board = { root: null, svg: null, spots: new Map() };

Board.draw = (parent, tag, attributes) => {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return parent.appendChild(element);
};

Board.square = (parent, { x, y }, size, attributes) =>
  Board.draw(parent, "rect", { x: x - size / 2, y: y - size / 2, width: size, height: size, ...attributes });

Board.about = (piece) => document.getElementById(piece).dataset;

Board.icon = (piece) => {
  const svg = Board.draw(document.createDocumentFragment(), "svg", { class: "piece", viewBox: "-50 -50 100 100", "aria-hidden": true });
  Board.draw(svg, "use", { href: `#${piece}` });
  return svg;
};

// Only one spot is a tab stop.
Board.point = (at) => {
  Board.spots.get(Board.cursor)?.button.setAttribute("tabindex", -1);
  Board.spots.get((Board.cursor = at)).button.setAttribute("tabindex", 0);
};

// Runs something that replaces elements, and then puts the keyboard's focus back, or on the board.
Board.keepFocus = (change) => {
  const { id } = Board.root.contains(document.activeElement) ? document.activeElement : {};
  change();
  if (id) Board.refocus(id);
};

Board.refocus = (id) =>
  (document.getElementById(id) ?? Board.spots.get(Board.cursor).button).focus({ preventScroll: true });

(() => {
  const fire = (name, detail) => document.dispatchEvent(new CustomEvent(`board:${name}`, { detail }));
  const pieceOf = (use) => use.getAttribute("href").slice(1);
  let focused;

  function adopt() {
    const root = document.querySelector(".match");
    if (root === Board.root) return;
    const before = { root: Board.root, spots: Board.spots };
    const svg = root.querySelector(".board");
    Object.assign(Board, { root, svg, spots: new Map(), viewBox: svg.getAttribute("viewBox") });
    Board.overlay = Board.draw(svg, "g", { "aria-hidden": true, class: "overlay" });
    const badges = Board.draw(svg, "g", { "aria-hidden": true, class: "badges" });
    const buttons = Board.draw(svg, "g", {});
    for (const use of svg.querySelectorAll("[data-at]")) {
      const { at } = use.dataset;
      const piece = pieceOf(use);
      const { name, size = 100 } = Board.about(piece);
      const spot = { at, use, piece, name, size: Number(size), x: use.x.baseVal.value, y: use.y.baseVal.value };
      spot.button = Board.square(buttons, spot, spot.size, { id: `at-${at}`, class: "spot", rx: 16, role: "button", tabindex: -1 });
      Board.spots.set(at, spot);
    }
    for (const use of svg.querySelectorAll("[data-of]")) {
      Board.spots.get(use.dataset.of).name += `. ${Board.about(pieceOf(use)).name}`;
      badges.append(use);
    }
    for (const spot of Board.spots.values()) {
      spot.label = `${spot.at.split(":").pop()}: ${spot.name}`;
      spot.button.setAttribute("aria-label", spot.label);
    }
    svg.setAttribute("role", "application");
    if (document.getElementById("keys")) svg.setAttribute("aria-describedby", "keys");
    Board.point(Board.spots.has(Board.cursor) ? Board.cursor : Board.spots.keys().next().value);
    for (const open of before.root?.querySelectorAll("details[id][open]") ?? []) {
      document.getElementById(open.id)?.setAttribute("open", "");
    }
    const lost = document.activeElement === document.body && focused;
    fire("drawn", before);
    if (lost) Board.refocus(lost);
  }

  // Left and right keep to a row; up and down go to the nearest spot of the next row, so all can be reached.
  function neighbour(from, dx, dy) {
    const cost = ({ x, y }) => {
      const ahead = (x - from.x) * dx + (y - from.y) * dy;
      const aside = Math.abs(dx ? y - from.y : x - from.x);
      return ahead <= 0 ? Infinity : dx ? aside * 1000 + ahead : ahead + aside * 0.9;
    };
    return [...Board.spots.values()].reduce((best, spot) => (cost(spot) < cost(best) ? spot : best), from);
  }

  function nextLit(from, direction) {
    const all = [...Board.spots.values()].sort((a, b) => direction * (a.y - b.y || a.x - b.x));
    const index = all.indexOf(from) + 1;
    return [...all.slice(index), ...all.slice(0, index)].find((spot) => spot.lit) ?? from;
  }

  const spotOf = (element) => element.classList?.contains("spot") && Board.spots.get(element.id.slice(3));
  const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

  document.addEventListener("keydown", (event) => {
    const spot = spotOf(event.target);
    if (!spot || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in ARROWS) neighbour(spot, ...ARROWS[event.key]).button.focus();
    else if (event.key.toLowerCase() === "n") nextLit(spot, event.shiftKey ? -1 : 1).button.focus();
    else if (event.key === "Enter" || event.key === " ") fire("tap", { spot, event });
    else return;
    event.preventDefault();
  });

  Board.spotsAt = ({ clientX, clientY }) => document.elementsFromPoint(clientX, clientY).map(spotOf).filter(Boolean);
  Board.litAt = (event) => Board.spotsAt(event).find(({ lit }) => lit);

  // Where spots overlap, as a crossing does its tiles, the finger meant the lit one.
  Board.under = (event) => {
    const hit = spotOf(event.target);
    if (!hit || hit.lit || !event.clientX) return hit;
    return Board.litAt(event) ?? hit;
  };

  document.addEventListener("click", (event) => {
    const spot = Board.under(event);
    if (spot && !Board.dragged) fire("tap", { spot, event });
  });
  document.addEventListener("focusin", ({ target }) => {
    focused = Board.root?.contains(target) && target.id;
    if (spotOf(target)) Board.point(spotOf(target).at);
  });
  document.addEventListener("pointerdown", () => (focused = null));
  document.addEventListener("pointerup", () => setTimeout(() => (Board.dragged = false)));
  document.addEventListener("DOMContentLoaded", adopt);
  document.addEventListener("htmx:afterSwap", adopt);
})();
