// Makes a drawn board something to tap, to walk with the keyboard and to hear. Fires board:tap for a spot.
Board.spots = new Map();

// Only one spot is a tab stop.
Board.point = (at) => {
  if (at !== Board.cursor) Board.spots.get(Board.cursor)?.button.setAttribute("tabindex", -1);
  Patch.attribute(Board.spots.get((Board.cursor = at)).button, "tabindex", 0);
};

// The spots are always those of the real board, whichever picture playback shows.
Board.placeSpots = () => {
  const spots = Array.from(Board.picture.pieces, ([at, { piece, x, y }]) => {
    const { name, size = 100 } = Board.about(piece);
    return { at, piece, name, size: Number(size), x, y };
  });
  const markup = (spot) => Board.square(spot, spot.size, `id="at-${spot.at}" class="spot" rx="16" role="button" tabindex="-1"`);
  const buttons = Patch.children(Board.buttons, spots.map(markup));
  Board.spots = new Map(spots.map((spot) => [spot.at, spot]));
  for (const { of, piece } of Board.picture.badges) Board.spots.get(of).name += `. ${Board.about(piece).name}`;
  spots.forEach((spot, index) => {
    spot.button = buttons[index];
    spot.label = `${spot.at.split(":").pop()}: ${spot.name}`;
    Patch.attribute(spot.button, "aria-label", spot.label);
  });
  Board.point(Board.spots.has(Board.cursor) ? Board.cursor : spots[0].at);
};

(() => {
  const fireTap = (spot, event) => document.dispatchEvent(new CustomEvent("board:tap", { detail: { spot, event } }));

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
    else if (event.key === "Enter" || event.key === " ") fireTap(spot, event);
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
    if (spot && !Board.dragged) fireTap(spot, event);
  });
  document.addEventListener("focusin", ({ target }) => spotOf(target) && Board.point(spotOf(target).at));
  document.addEventListener("pointerup", () => setTimeout(() => (Board.dragged = false)));
})();
