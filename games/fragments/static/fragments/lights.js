// Draws the choice on the board: what can be chosen, and what the chosen action would leave there.
(() => {
  let hover, leaving, leavingAt;

  const put = (piece, { x, y }, kind = "") => `<use href="#${piece}" x="${x}" y="${y}" class="${kind}"/>`;

  function light(spot, kind) {
    const look = Board.about(spot.piece).light ?? "ring";
    const size = look === "dot" ? (kind ? 38 : 24) : Math.min(spot.size, 92);
    const square = (classes) => Board.square(spot, size, `rx="${look === "dot" ? size / 2 : 18}" class="${classes}"`);
    return [...(look === "ring" ? [square("light-edge")] : []), square(`light-${look} ${kind}`)];
  }

  // Playback's pictures are from before the choice, and may replace the piece's element.
  function markLeaving() {
    const piece = leavingAt && Picture.shown === Board.picture ? Picture.pieceAt(leavingAt) : null;
    if (piece !== leaving) leaving?.classList.remove("leaving");
    leaving = piece;
    leaving?.classList.toggle("leaving", true);
  }

  // The spot where an action ends, and the piece that is then on it.
  function resultOf({ verb, words, spot, target, piece }) {
    const moved = Board.spots.get(spot).piece;
    return target ? [target, Choice.effects[words]?.[1] ?? moved] : [spot, piece ?? Board.about(moved)[verb] ?? moved];
  }

  function paint() {
    const { spots } = Board;
    const { sent, texts } = Choice;
    const targets = new Map(Choice.from().filter(({ target }) => target).map((action) => [action.target, Choice.effects[action.words]]));
    const starts = new Set(Choice.actions.map(({ spot }) => spot));
    const action = sent ?? Choice.ready()[0];
    const [end, piece] = action?.spot && (sent || action.target || !targets.size) ? resultOf(action) : [];
    const shapes = [];
    Board.frame.classList.toggle("choosing", Boolean(Choice.spot));
    // An empty spot is covered anyway, and leaving it alone saves painting the picture again.
    leavingAt = end && !Board.about(spots.get(action.spot).piece).light ? action.spot : null;
    markLeaving();
    for (const spot of spots.values()) {
      const meeting = targets.get(spot.at)?.[0];
      spot.lit = targets.has(spot.at) || starts.has(spot.at);
      Patch.attribute(spot.button, "class", spot.lit ? "spot lit" : "spot");
      Patch.attribute(spot.button, "aria-label", spot.lit ? `${spot.label}. ${texts[meeting ?? "lit"]}` : spot.label);
      Patch.attribute(spot.button, "aria-pressed", spot.at === Choice.spot || spot.at === Choice.target);
      if (!sent && (targets.size ? targets.has(spot.at) : spot.lit)) {
        shapes.push(...light(spot, meeting ?? (targets.size ? "strong" : "")));
        if (meeting && spot.at !== Choice.target) shapes.push(put(meeting, spot));
      }
    }
    if (end) shapes.push(put(piece, spots.get(end), "result"));
    if (end && sent) Motion.alreadyShown(end, piece);
    if (!sent && hover && hover !== Choice.spot && Choice.hand.length && Choice.options(hover).length) {
      shapes.push(put(Choice.pieceFor(hover), spots.get(hover), "ghost"));
    }
    for (const spot of sent ? [] : [spots.get(Choice.spot), spots.get(Choice.target)]) {
      if (spot) shapes.push(Board.square(spot, Math.min(spot.size + 4, 100), 'rx="14" class="chosen"'));
    }
    const preview = Choice.previews[action?.text]?.svg;
    if (preview) shapes.push(`<g>${preview}</g>`);
    Patch.children(Board.overlay, shapes);
  }

  document.addEventListener("board:choice", paint);
  document.addEventListener("board:picture", markLeaving);
  document.addEventListener("pointerover", (event) => {
    const at = event.pointerType === "mouse" && Choice.hand.length && Board.under(event)?.at;
    if (at !== hover && (at || hover)) (hover = at), paint();
  });
})();
