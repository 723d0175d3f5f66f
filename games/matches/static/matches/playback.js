// Shows what the others did one action at a time, each with its dice and a caption.
// The real board is always on the page and up to date. Playback only shows other pictures in it, so stopping loses nothing.
(() => {
  const ACTION_MS = 1500;
  const PLACELESS_MS = 1000;
  const LEAD_IN_MS = 500;
  const SPEED_KEY = "tessera-playback-speed";
  const { url, plays, again, skip } = document.currentScript.dataset;
  const SEEN_KEY = `tessera-seen-${url}${document.body.dataset.generation}`;
  const speed = document.getElementById("speed");
  let queue = [];
  // `seen` is the first event that has been neither shown nor queued.
  let seen, real, shown, run;

  const element = (tag, properties) => Object.assign(document.createElement(tag), properties);
  // Where playback starts after a reload.
  const remember = (event) => sessionStorage.setItem(SEEN_KEY, event);

  function recentSteps() {
    return JSON.parse(Board.root.dataset.steps).map(([n, seat, dice]) => {
      const lines = [...Board.root.querySelectorAll(`.recent [data-n="${n}"]:not(.ended)`)];
      const text = lines.map((line) => line.lastChild.firstChild.textContent.trim()).join(" ");
      const places = lines.filter((line) => line.dataset.place).flatMap(Board.placesOf);
      const placed = places.length > 0;
      return { n, seat, dice, text, places, placed, ms: placed ? ACTION_MS * (1 + (lines.length - 1) / 3) : PLACELESS_MS };
    });
  }

  // Resolves to no steps if the pictures do not come.
  async function withPictures(steps) {
    const reply = await Requests.get(url, { start: steps[0].n });
    if (!reply.ok || !reply.headers.get("Content-Type")?.includes("json")) return [];
    const pictures = JSON.parse(reply.text);
    if (!pictures.start) return [];
    let picture = Picture.parse(pictures.start);
    const leadIn = { ...steps[0], text: "", ms: LEAD_IN_MS, picture };
    return [leadIn, ...steps.map((step) => ({ ...step, picture: (picture = pictures[step.n] ? Picture.parse(pictures[step.n]) : picture) }))];
  }

  function caption({ seat, dice, text }, kind) {
    const box = element("div", { className: `caption ${kind}` });
    box.setAttribute("aria-hidden", true); // The announcer reads the whole turn at once.
    if (seat && !dice.length) box.append(Board.root.querySelector(`[data-colour="${seat}"] > .chip`).cloneNode(true));
    for (const piece of dice) box.appendChild(element("span", { className: "die" })).append(Board.icon(piece));
    box.append(element("p", { textContent: text }));
    return Board.root.querySelector(".turn").appendChild(box);
  }

  // Brings the page in line with `shown`.
  function draw() {
    for (const old of Board.root.querySelectorAll(".caption")) old.remove();
    Board.playing = Board.root.classList.toggle("playing", Boolean(shown));
    for (const card of Board.root.querySelectorAll(".player")) card.classList.toggle("acting", card.dataset.colour === shown?.seat);
    Picture.show(shown?.picture ?? Board.picture);
    if (shown) caption(shown, "").append(element("small", { textContent: skip }));
  }

  function stop() {
    const wasShowing = shown;
    if (run) remember(seen);
    [queue, shown, run] = [[], null, null];
    if (!wasShowing) return;
    draw();
    Motion.pieces(false);
    Motion.dice(Board.root);
  }

  // `steps` may be a promise of them.
  async function play(steps) {
    queue.push(steps);
    if (run) return;
    const thisRun = (run = Symbol());
    while (queue.length) {
      const next = queue.shift();
      for (const step of Array.isArray(next) ? next : await next) {
        if (run !== thisRun) return;
        const newRoll = String([shown?.seat, shown?.dice]) !== String([step.seat, step.dice]);
        shown = step;
        remember(step.n);
        draw();
        Board.reveal(step.places);
        Motion.pieces(Boolean(step.text));
        if (newRoll) Motion.dice(Board.root.querySelector(".caption"));
        await new Promise((resolve) => setTimeout(resolve, step.ms * (Number(speed.value) || 1)));
      }
      if (run !== thisRun) return;
    }
    if (shown) Slips.surprise(); // A tap to skip may be on its way to the buttons that are now uncovered.
    stop();
  }

  // `previous` is the picture that the viewer has just been looking at, if any.
  function catchUp(previous) {
    const { seq, timed } = Board.root.dataset;
    const steps = recentSteps().filter(({ n }) => n >= seen);
    const isOff = timed !== undefined || !Number(speed.value);
    seen = Number(seq);
    if (!run) remember(isOff || !steps.length ? seen : steps[0].n);
    if (isOff) {
      stop();
      Board.reveal(steps.flatMap(({ places }) => places));
      if (steps.length && Number(speed.value)) caption(steps.at(-1), "brief");
      return;
    }
    // One move is the usual case, and the real board is its picture.
    const isOneMove = previous && steps.filter(({ placed }) => placed).length <= 1;
    const mustWait = steps.length && (run || !isOneMove);
    if (previous && mustWait) shown ??= { picture: previous, dice: [], text: "" };
    if (shown) draw();
    if (steps.length) play(isOneMove ? steps.map((step) => ({ ...step, picture: real })) : withPictures(steps));
  }

  document.addEventListener("board:drawn", () => {
    const previous = real;
    real = Board.picture;
    seen ??= Number(sessionStorage.getItem(SEEN_KEY) ?? (plays ? 0 : Board.root.dataset.seq));
    if (recentSteps().some(({ placed }) => placed)) {
      const onclick = () => (stop(), play(withPictures(recentSteps())));
      Board.root.querySelector(".turn").append(element("button", { id: "again", type: "button", className: "button small", textContent: again, onclick }));
    }
    if (document.hidden) stop();
    else catchUp(previous);
  });
  document.addEventListener("visibilitychange", () => {
    if (!Board.root) return;
    if (!document.hidden) return catchUp();
    seen = Number(sessionStorage.getItem(SEEN_KEY)); // What was still to come waits for the player's return.
    stop();
  });

  // A tap or a key skips the rest. It must not also play a move on a board that the player has not seen yet.
  function interrupt(event, mayPlay) {
    if (shown && mayPlay) {
      event.preventDefault();
      event.stopPropagation();
    }
    stop();
    Board.root.querySelector(".brief")?.remove();
  }
  addEventListener("click", (event) => event.target.closest(".board, .turn, [data-place]") && interrupt(event, event.detail && event.target.closest(".match")), true);
  addEventListener("keydown", (event) => {
    if (!event.target.matches("input, textarea, select")) interrupt(event, ["Enter", " "].includes(event.key) && event.target.closest(".board, .turn"));
  }, true);
  // Nor does it start, when its pictures come late, under someone who has begun to play.
  document.addEventListener("pointerdown", ({ target }) => !shown && target.closest(".board, .turn") && stop());

  speed.value = localStorage.getItem(SPEED_KEY) ?? speed.value;
  speed.closest("label").hidden = false;
  speed.addEventListener("change", () => localStorage.setItem(SPEED_KEY, speed.value));
})();
