// The board's picture. Showing another one replaces only the shapes that differ, and fires board:picture.
const Picture = { shown: null };

(() => {
  const layer = () => Board.frame.querySelector(".picture");
  const pieceOf = (use) => use.getAttribute("href").slice(1);

  // `pieces` are by spot, and `badges` say more about some of them. `origins` are where pieces have just come from.
  Picture.read = (svg) => {
    const picture = { viewBox: svg.getAttribute("viewBox"), shapes: [], pieces: new Map(), badges: [], origins: new Map() };
    for (let shape = svg.firstElementChild; shape; shape = shape.nextElementSibling) {
      const [at, of, to] = [shape.getAttribute("data-at"), shape.getAttribute("data-of"), shape.getAttribute("data-to")];
      if (at) picture.pieces.set(at, { piece: pieceOf(shape), x: Number(shape.getAttribute("x")), y: Number(shape.getAttribute("y")) });
      if (to) picture.origins.set(to, shape.dataset.from.split(" ").map(Number));
      if (of) picture.badges.push({ of, piece: pieceOf(shape), markup: shape.outerHTML });
      else picture.shapes.push(shape.outerHTML);
    }
    return picture;
  };

  Picture.parse = ([viewBox, body]) => {
    const svg = Board.draw(document.createDocumentFragment(), "svg", { viewBox });
    svg.innerHTML = body;
    return Picture.read(svg);
  };

  Picture.show = (picture) => {
    if (picture === Picture.shown) return;
    Picture.shown = picture;
    Patch.children(layer(), picture.shapes);
    Patch.children(Board.badges, picture.badges.map(({ markup }) => markup));
    Board.fit(picture.viewBox);
    document.dispatchEvent(new CustomEvent("board:picture"));
  };

  Picture.pieceAt = (at) => layer().querySelector(`[data-at="${at}"]`);

  // Which part of the picture is in sight. Fires board:viewbox when that changes.
  Picture.setViewBox = (viewBox) => {
    if (viewBox === Board.svg.getAttribute("viewBox")) return;
    for (const svg of [layer(), Board.svg]) svg.setAttribute("viewBox", viewBox);
    document.dispatchEvent(new CustomEvent("board:viewbox"));
  };

  // A length in the picture's units, as CSS. Measuring it instead would lay the page out early.
  Picture.length = (units) => {
    const { width, height } = Board.svg.viewBox.baseVal;
    return `calc(${units} * min(${100 / width}cqw, ${100 / height}cqh))`;
  };
})();
