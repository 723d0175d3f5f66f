// Pan and zoom for a board that grows. Until the player zooms in, it follows the server's fit.
(() => {
  const NARROWEST = 300;
  const HALF_A_TILE = 50;
  const fingers = new Map();
  const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
  let fit, painted, view, travelled;

  // A view is its centre and its width.
  function show(next) {
    view = next && next.width < fit.width ? next : null;
    const { x, y, width } = view ?? fit;
    const centre = {
      x: clamp(x, fit.x - (fit.width - width / 2) / 2, fit.x + (fit.width - width / 2) / 2),
      y: clamp(y, fit.y - fit.height / 2, fit.y + fit.height / 2),
    };
    if (view) Object.assign(view, centre);
    const height = (width * fit.height) / fit.width;
    Picture.setViewBox(`${centre.x - width / 2} ${centre.y - height / 2} ${width} ${height}`);
    Board.frame.classList.toggle("zoomed", Boolean(view));
  }

  function zoom(factor, clientX, clientY) {
    const now = view ?? fit;
    const width = clamp(now.width / factor, NARROWEST, fit.width);
    const pivot = clientX ? new DOMPoint(clientX, clientY).matrixTransform(Board.svg.getScreenCTM().inverse()) : now;
    const share = width / now.width;
    show({ x: pivot.x + (now.x - pivot.x) * share, y: pivot.y + (now.y - pivot.y) * share, width });
  }

  // When the fit changes, the picture starts where it was.
  function glide(before) {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const scale = Math.max(fit.width, fit.height) / Math.max(before.width, before.height);
    const transform = `scale(${scale}) translate(${Picture.length(fit.x - before.x)}, ${Picture.length(fit.y - before.y)})`;
    Board.frame.animate([{ transform, offset: 0 }], { duration: 220, easing: "ease-out" });
  }

  function drag(event) {
    const last = fingers.get(event.pointerId);
    if (!last || Board.holding) return;
    const { clientX: x, clientY: y } = event;
    const other = [...fingers.values()].find((finger) => finger !== last);
    fingers.set(event.pointerId, { x, y });
    travelled += Math.hypot(x - last.x, y - last.y);
    Board.dragged = travelled > 10 && Boolean(view || other);
    if (other) {
      const spread = (point) => Math.hypot(point.x - other.x, point.y - other.y) || 1;
      zoom(spread({ x, y }) / spread(last), (x + other.x) / 2, (y + other.y) / 2);
    }
    const pixels = Board.svg.getScreenCTM().a * fingers.size;
    if (view) show({ ...view, x: view.x - (x - last.x) / pixels, y: view.y - (y - last.y) / pixels });
  }

  Board.fit = (viewBox) => {
    if (!Board.frame.classList.contains("zoomable")) return Picture.setViewBox(viewBox);
    const [x, y, width, height] = viewBox.split(" ").map(Number);
    fit = { x: x + width / 2, y: y + height / 2, width, height };
    show(view);
    // Playback can change the fit again before this one is painted.
    requestAnimationFrame(() => {
      if (painted && !view && JSON.stringify(painted) !== JSON.stringify(fit)) glide(painted);
      painted = fit;
    });
  };

  // Brings these points into sight, as zoomed in as before if they fit.
  Board.reveal = (points) => {
    const isInSight = ({ x, y }) => {
      const [frame, matrix] = [Board.svg.getBoundingClientRect(), Board.svg.getScreenCTM()];
      const [at, margin] = [new DOMPoint(x, y).matrixTransform(matrix), HALF_A_TILE * matrix.a];
      return Math.min(at.x - frame.left, frame.right - at.x, at.y - frame.top, frame.bottom - at.y) >= margin;
    };
    if (!view || points.every(isInSight)) return;
    const middle = (values) => (Math.min(...values) + Math.max(...values)) / 2;
    show({ ...view, x: middle(points.map(({ x }) => x)), y: middle(points.map(({ y }) => y)) });
    if (!points.every(isInSight)) show(null);
  };

  document.addEventListener("board:drawn", ({ detail: before }) => {
    const { frame } = Board;
    if (frame === before.frame || !frame.classList.contains("zoomable")) return;
    frame.after(document.getElementById("zoom-buttons").content.cloneNode(true));
    frame.nextElementSibling.addEventListener("click", ({ target }) => {
      const button = target.closest("button");
      if (button) zoom(Number(button.dataset.zoom));
    });
    frame.addEventListener("wheel", (event) => {
      if (!view && event.deltaY > 0) return;
      event.preventDefault();
      zoom(event.deltaY < 0 ? 1.15 : 1 / 1.15, event.clientX, event.clientY);
    }, { passive: false });
    frame.addEventListener("pointerdown", (event) => {
      if (event.isPrimary) fingers.clear();
      fingers.set(event.pointerId, { x: event.clientX, y: event.clientY });
      travelled = 0;
    });
  });

  // The keyboard's cursor must stay in sight.
  document.addEventListener("keyup", ({ target }) => target.matches(".spot") && Board.reveal([Board.spots.get(Board.cursor)]));
  document.addEventListener("pointermove", drag);
  for (const name of ["pointerup", "pointercancel"]) document.addEventListener(name, ({ pointerId }) => fingers.delete(pointerId));
})();
