// Animates the pieces and dice that differ from the previous board.
document.addEventListener("board:drawn", ({ detail: before }) => {
  if (!before.root || before.root.dataset.seq === Board.root.dataset.seq) return;
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const trails = new Map([...Board.svg.querySelectorAll("[data-to]")].map(({ dataset }) => [dataset.to, dataset.from]));
  for (const { at, use, piece, x, y } of Board.spots.values()) {
    if (before.spots.get(at)?.piece === piece || Board.about(piece).light) continue;
    const [fromX, fromY] = trails.get(at)?.split(" ") ?? [];
    const start = fromX ? `translate(${fromX - x}px, ${fromY - y}px)` : `translate(${x}px, ${y}px) scale(1.35) translate(${-x}px, ${-y}px)`;
    use.animate([{ transform: start, opacity: fromX ? 1 : 0, offset: 0 }], { duration: 260, easing: "ease-out" });
  }
  for (const die of Board.root.querySelectorAll(".die:not(.used)")) {
    die.animate([{ transform: "rotate(-100deg) scale(.6)", offset: 0 }], { duration: 320, easing: "ease-out" });
  }
});
