// Dragging, as another way to make the same choices: a piece to its target, or one from the turn's card to a spot.
(() => {
  const THRESHOLD_PX = 10;
  let held, ghost;

  // Such as drawing a tile.
  const taking = () => Choice.actions.find(({ spot, verb }) => !spot && verb !== "pass");

  function grip(event) {
    const spot = Board.under(event);
    if (spot && Choice.targets(spot.at).length) return { piece: spot.piece, begin: () => Choice.start(spot.at) };
    if (Choice.hand.length && spot && spot.at === Choice.spot) return { piece: Choice.piece };
    if (event.target.closest(".dice.handle")) return { begin: () => Choice.hand.length || Play.send(taking()) };
  }

  function move(event) {
    const { clientX: x, clientY: y } = event;
    if (!held || !event.isPrimary || (!ghost && Math.hypot(x - held.x, y - held.y) < THRESHOLD_PX)) return;
    if (!ghost) {
      ghost = document.body.appendChild(Object.assign(document.createElement("div"), { className: "dragged" }));
      // A new board may replace the element where the drag began.
      document.documentElement.setPointerCapture(event.pointerId);
      held.begin?.();
    }
    const piece = held.piece ?? Choice.hand[0];
    if (piece && !ghost.firstChild) ghost.append(Board.icon(piece));
    Object.assign(ghost.style, { left: `${x}px`, top: `${y}px`, width: `${Board.svg.getScreenCTM().a * 115}px` });
  }

  function drop(event) {
    const spot = ghost && event.type === "pointerup" && Board.litAt(event);
    const fits = spot && (Choice.targets().includes(spot.at) || (Choice.hand.length && Choice.options(spot.at).length));
    if (fits && spot.at !== Choice.spot) Play.tap(spot);
    if (ghost) Board.dragged = true; // The click that follows is no tap.
    ghost?.remove();
    held = ghost = Board.holding = null;
  }

  document.addEventListener("pointerdown", (event) => {
    drop(event);
    const found = event.isPrimary && !event.button && !Board.playing && !Choice.sent && grip(event);
    held = Board.holding = found && { ...found, x: event.clientX, y: event.clientY };
  });
  document.addEventListener("pointermove", move);
  for (const name of ["pointerup", "pointercancel"]) document.addEventListener(name, drop);
  // Safari ignores `touch-action` on the parts of a picture.
  document.addEventListener("touchmove", (event) => held && event.preventDefault(), { passive: false });
  document.addEventListener("board:drawn", () => Board.root.querySelector(".dice").classList.toggle("handle", Boolean(Choice.hand.length || taking())));
})();
