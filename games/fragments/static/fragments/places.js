// Marks on the board the place of any words with `data-place`, while they are pointed at, tapped or in focus.
Board.placesOf = (element) => element.dataset.place.split(" ").map((centre) => new DOMPoint(...centre.split(",")));

(() => {
  let source, mark;

  function show(element) {
    if (element === source) return;
    source?.classList.remove("pointed");
    mark?.remove();
    source = element;
    if (!source) return;
    source.classList.add("pointed");
    mark = Board.draw(Board.svg, "g", { class: "pointer", "aria-hidden": true });
    Board.placesOf(source).reverse().forEach(({ x: cx, y: cy }, isOrigin) => {
      for (const kind of ["edge", isOrigin ? "origin" : "end"]) Board.draw(mark, "circle", { cx, cy, r: isOrigin ? 42 : 62, class: kind });
    });
  }

  // A mouse that only passes over words leaves the zoom alone.
  function goTo(element) {
    show(element);
    if (element) Board.reveal(Board.placesOf(element));
  }

  const placeOf = (target) => target.closest("[data-place]") ?? target.closest("a, dd")?.querySelector("[data-place]");

  document.addEventListener("pointerover", ({ pointerType, target }) => pointerType === "mouse" && show(placeOf(target)));
  document.addEventListener("focusin", ({ target }) => target.matches(":focus-visible") && goTo(placeOf(target)));
  document.addEventListener("click", ({ target }) => {
    goTo(placeOf(target));
    if (source) Board.svg.scrollIntoView({ block: "nearest" });
  });
  // The log is one tab stop, and the arrow keys go through its lines.
  document.addEventListener("keydown", (event) => {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!step || !event.target.matches(".log-scroll")) return;
    const lines = [...event.target.querySelectorAll("[data-place]")];
    const line = lines[lines.includes(source) ? lines.indexOf(source) + step : lines.length - 1];
    if (!line) return;
    event.preventDefault();
    goTo(line);
    line.scrollIntoView({ block: "nearest" });
  });
  document.addEventListener("board:drawn", () => show(null));
})();
