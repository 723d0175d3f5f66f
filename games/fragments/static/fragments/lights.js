// Draws the choice on the board: what can be chosen, and what the chosen action would leave there.
(() => {
  let hover;

  const put = (piece, { x, y }, kind = "") => Board.draw(Board.overlay, "use", { href: `#${piece}`, x, y, class: kind });

  function light(spot, kind) {
    const look = Board.about(spot.piece).light ?? "ring";
    const size = look === "dot" ? (kind ? 38 : 24) : Math.min(spot.size, 92);
    const rx = look === "dot" ? size / 2 : 18;
    if (look === "ring") Board.square(Board.overlay, spot, size, { rx, class: "light-edge" });
    Board.square(Board.overlay, spot, size, { rx, class: `light-${look} ${kind}` });
  }

  // The spot where an action ends, and the piece that is then on it.
  function resultOf({ verb, words, spot, target, piece }) {
    const moved = Board.spots.get(spot).piece;
    return target ? [target, Choice.effects[words]?.[1] ?? moved] : [spot, piece ?? Board.about(moved)[verb] ?? moved];
  }

  function paint() {
    const { overlay, spots } = Board;
    const { sent, texts } = Choice;
    const targets = new Map(Choice.from().filter(({ target }) => target).map((action) => [action.target, Choice.effects[action.words]]));
    const starts = new Set(Choice.actions.map(({ spot }) => spot));
    const action = sent ?? Choice.ready()[0];
    const [end, piece] = action?.spot && (sent || action.target || !targets.size) ? resultOf(action) : [];
    overlay.replaceChildren();
    Board.svg.classList.toggle("choosing", Boolean(Choice.spot));
    for (const spot of spots.values()) {
      const [meeting] = targets.get(spot.at) ?? [];
      spot.lit = targets.has(spot.at) || starts.has(spot.at);
      spot.use.classList.toggle("leaving", Boolean(end) && spot.at === action.spot);
      spot.button.classList.toggle("lit", spot.lit);
      spot.button.setAttribute("aria-label", spot.lit ? `${spot.label}. ${texts[meeting ?? "lit"]}` : spot.label);
      spot.button.setAttribute("aria-pressed", spot.at === Choice.spot || spot.at === Choice.target);
      if (!sent && (targets.size ? targets.has(spot.at) : spot.lit)) {
        light(spot, meeting ?? (targets.size ? "strong" : ""));
        if (meeting && spot.at !== Choice.target) put(meeting, spot);
      }
    }
    if (end) put(piece, spots.get(end), "result");
    if (end && sent) Motion.alreadyShown(end, piece);
    if (!sent && hover && hover !== Choice.spot && Choice.hand.length && Choice.options(hover).length) {
      put(Choice.pieceFor(hover), spots.get(hover), "ghost");
    }
    for (const spot of sent ? [] : [spots.get(Choice.spot), spots.get(Choice.target)]) {
      if (spot) Board.square(overlay, spot, Math.min(spot.size + 4, 100), { rx: 14, class: "chosen" });
    }
    overlay.insertAdjacentHTML("beforeend", Choice.previews[action?.text]?.svg ?? "");
  }

  document.addEventListener("board:choice", paint);
  document.addEventListener("pointerover", (event) => {
    const at = event.pointerType === "mouse" && Choice.hand.length && Board.under(event)?.at;
    if (at !== hover && (at || hover)) (hover = at), paint();
  });
})();
