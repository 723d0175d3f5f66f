// Animates the pieces and dice that differ from those shown last.
const Motion = {};

(() => {
  // One for all, since the end of each animation costs a browser several frames of work.
  const TIMING = { duration: 420, easing: "ease-out" };
  const wanted = () => !matchMedia("(prefers-reduced-motion: reduce)").matches;
  // Safari 15 lacks the units of `Picture.length`, and would draw a moving piece as large as the board.
  const canFly = CSS.supports("width", "1cqw");
  const landings = new Set();
  let shown = new Map();

  Motion.alreadyShown = (at, piece) => shown.set(at, { piece });

  // A copy moves, above the picture. Within it, the whole picture would be painted again for every frame.
  function fly(at, { piece, x, y }, origin) {
    const real = Picture.pieceAt(at);
    const copy = Board.frame.querySelector(".moving").appendChild(document.createElement("div"));
    const view = Board.svg.viewBox.baseVal;
    const fromCentre = (units) => `calc(50% + ${Picture.length(units - 50)})`;
    copy.append(Board.icon(piece));
    Object.assign(copy.style, { left: fromCentre(x - view.x - view.width / 2), top: fromCentre(y - view.y - view.height / 2), width: Picture.length(100) });
    real.classList.add("arriving");
    const land = () => {
      copy.remove();
      real.classList.remove("arriving");
      landings.delete(land);
    };
    landings.add(land);
    const start = origin ? { transform: `translate(${origin[0] - x}%, ${origin[1] - y}%)` } : { transform: "scale(1.6)", opacity: 0 };
    copy.animate([{ ...start, offset: 0 }], TIMING).onfinish = land;
  }

  const landAll = () => landings.forEach((land) => land());

  // Those of the picture that is shown. Unless `animate`, they are only remembered.
  Motion.pieces = (animate) => {
    const { pieces, origins } = Picture.shown;
    landAll();
    for (const [at, placed] of animate && canFly && wanted() ? pieces : []) {
      if (shown.get(at)?.piece !== placed.piece && !Board.about(placed.piece).light) fly(at, placed, origins.get(at));
    }
    shown = new Map(pieces);
  };

  Motion.dice = (parent) => {
    for (const die of wanted() ? parent.querySelectorAll(".die:not(.used)") : []) {
      die.animate([{ transform: "rotate(-100deg) scale(.6)", offset: 0 }], TIMING);
    }
  };

  document.addEventListener("board:viewbox", landAll);
  document.addEventListener("board:drawn", ({ detail: before }) => {
    if (Board.playing || before.root?.dataset.seq === Board.root.dataset.seq) return;
    Motion.pieces(Boolean(before.root));
    if (before.root) Motion.dice(Board.root);
  });
})();
