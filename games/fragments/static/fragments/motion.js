// Animates the pieces and dice that differ from those shown last.
const Motion = {};

(() => {
  const wanted = () => !matchMedia("(prefers-reduced-motion: reduce)").matches;
  let shown = new Map();

  Motion.alreadyShown = (at, piece) => shown.set(at, piece);

  // `picture` is a layer of the board. Unless `animate`, it is only remembered.
  Motion.pieces = (picture, animate = true) => {
    const before = shown;
    const trails = new Map([...picture.querySelectorAll("[data-to]")].map(({ dataset }) => [dataset.to, dataset.from]));
    shown = new Map();
    for (const use of picture.querySelectorAll("[data-at]")) {
      const [at, piece, x, y] = [use.dataset.at, use.getAttribute("href").slice(1), use.x.baseVal.value, use.y.baseVal.value];
      shown.set(at, piece);
      if (!animate || !wanted() || before.get(at) === piece || Board.about(piece).light) continue;
      const [fromX, fromY] = trails.get(at)?.split(" ") ?? [];
      const start = fromX ? `translate(${fromX - x}px, ${fromY - y}px)` : `translate(${x}px, ${y}px) scale(1.6) translate(${-x}px, ${-y}px)`;
      use.animate([{ transform: start, opacity: fromX ? 1 : 0, offset: 0 }], { duration: 420, easing: "ease-out" });
    }
  };

  Motion.dice = (parent) => {
    for (const die of wanted() ? parent.querySelectorAll(".die:not(.used)") : []) {
      die.animate([{ transform: "rotate(-100deg) scale(.6)", offset: 0 }], { duration: 320, easing: "ease-out" });
    }
  };

  document.addEventListener("board:drawn", ({ detail: before }) => {
    if (Board.playing || before.root?.dataset.seq === Board.root.dataset.seq) return;
    Motion.pieces(Board.svg.querySelector(".picture"), Boolean(before.root));
    if (before.root) Motion.dice(Board.root);
  });
})();
