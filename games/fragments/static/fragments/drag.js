// Dragging, as another way to make the same choices: a piece to its target, or one from the turn's card to a spot.
// Nothing is sent until the player lets go, so a drag can always be given up.
(() => {
  const THRESHOLD_PX = 10;
  const REACH = 120; // A little over one tile, in the board's units.
  let held, ghost;

  // Such as drawing a tile.
  const taking = () => Choice.actions.find(({ spot, verb }) => !spot && verb !== "pass");
  const preventScrolling = (event) => held && event.preventDefault();
  const isOnBoard = ({ clientX, clientY }) => document.elementFromPoint(clientX, clientY)?.closest(".board");
  const wouldTake = (event) => held.takes && taking() && isOnBoard(event) && Slips.isSureDrag(held.start, event);

  function grip(event) {
    if (event.target.closest(".dice.handle")) return { takes: !Choice.hand.length };
    const spot = Board.under(event);
    // Which pieces can move next is known only after the reply.
    if (Choice.sent) return spot?.piece && { piece: spot.piece, from: spot };
    if (spot && Choice.targets(spot.at).length) return { piece: spot.piece, from: spot };
    if (spot && Choice.hand.length && spot.at === Choice.spot) return { piece: Choice.piece };
  }

  function pickUp(spot) {
    if (Choice.sent) Play.tap(spot, false);
    else if (Choice.targets(spot.at).length) Choice.start(spot.at);
  }

  function move(event) {
    const { clientX: x, clientY: y } = event;
    if (!held || !event.isPrimary || (!ghost && Math.hypot(x - held.start.clientX, y - held.start.clientY) < THRESHOLD_PX)) return;
    if (!ghost) {
      ghost = document.body.appendChild(Object.assign(document.createElement("div"), { className: "dragged" }));
      const piece = held.piece ?? Choice.hand[0];
      ghost.append(piece ? Board.icon(piece) : Board.root.querySelector(".dice .piece").cloneNode(true));
      // A new board may replace the element where the drag began.
      document.documentElement.setPointerCapture(event.pointerId);
      if (held.from) pickUp(held.from);
    }
    Object.assign(ghost.style, { left: `${x}px`, top: `${y}px`, width: `${Board.svg.getScreenCTM().a * 115}px` });
    Board.frame.parentNode.classList.toggle("receiving", Boolean(wouldTake(event)));
  }

  // The piece's places come with the reply, and the one nearest to where it was let go is chosen then.
  function take({ clientX, clientY }) {
    const point = new DOMPoint(clientX, clientY).matrixTransform(Board.svg.getScreenCTM().inverse());
    const distance = ({ x, y }) => Math.hypot(x - point.x, y - point.y);
    Play.send(taking());
    Play.chooseAfterReply((lit) => lit.filter((spot) => distance(spot) < REACH).sort((a, b) => distance(a) - distance(b))[0]);
  }

  function drop(event) {
    if (Choice.sent && held.from) {
      const names = Board.spotsAt(event).map(({ at }) => at);
      return Play.chooseAfterReply((lit) => lit.find(({ at }) => names.includes(at)));
    }
    const spot = Board.litAt(event);
    const fits = spot && (Choice.targets().includes(spot.at) || (Choice.hand.length && Choice.options(spot.at).length));
    if (wouldTake(event)) take(event);
    else if (fits && spot.at !== Choice.spot) Play.tap(spot, Slips.isSureDrag(held.start, event));
  }

  function end(event) {
    if (ghost) {
      if (event.type === "pointerup") drop(event);
      Board.dragged = true; // The click that follows is no tap.
      Board.frame.parentNode.classList.remove("receiving");
      ghost.remove();
    }
    held = ghost = Board.holding = null;
  }

  document.addEventListener("pointerdown", (event) => {
    end(event);
    const found = event.isPrimary && !event.button && !Board.playing && grip(event);
    held = Board.holding = found && { ...found, start: event };
    // A touch stays with the element where it began, which a new board may take out of the document.
    if (held) event.target.addEventListener("touchmove", preventScrolling, { passive: false });
  });
  document.addEventListener("pointermove", move);
  for (const name of ["pointerup", "pointercancel"]) document.addEventListener(name, end);
  // Safari ignores `touch-action` on the parts of a picture.
  document.addEventListener("touchmove", preventScrolling, { passive: false });
  document.addEventListener("board:drawn", () => Board.root.querySelector(".dice").classList.toggle("handle", Boolean(Choice.hand.length || taking())));
})();
