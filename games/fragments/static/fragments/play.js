// Choosing an action. The server lists the legal ones; this only narrows the list down, tap by tap:
// first a spot, then a second spot or one of the pieces in the tray.
(() => {
  const toast = document.getElementById("refusal");
  const texts = document.getElementById("act").dataset;
  const verbs = JSON.parse(document.getElementById("verbs").textContent);
  let actions, effects, hand, tray, choice, previews, hover, sending, fading;

  const unique = (items) => [...new Set(items.filter(Boolean))];
  const family = (piece) => Board.about(piece).family ?? piece;
  const fromSpot = () => actions.filter(({ spot }) => spot && spot === choice.spot);
  const options = () => (choice.spot ? unique(fromSpot().map(({ piece }) => piece)) : hand);
  const rotations = () => options().filter((piece) => family(piece) === family(choice.piece));
  const ready = () => fromSpot().filter(({ target, piece }) => target === choice.target && (!piece || piece === choice.piece));
  // The spot for a piece that has only one place to go.
  const forced = () => actions.every(({ spot, piece }) => piece && spot === actions[0].spot) && actions[0]?.spot;

  function confirming() {
    const { confirm } = document.documentElement.dataset;
    return confirm === "on" || (confirm === "auto" && matchMedia("(pointer: coarse)").matches);
  }

  function expand([verb, firsts, seconds]) {
    const [one, two] = verbs[verb].words;
    return firsts.split(" ").flatMap((first) =>
      seconds.split(" ").map((second) => {
        const action = { verb, words: `${first} ${second}`.trim(), start: `${verb} ${first}` };
        action.text = `${verb} ${action.words}`.trim();
        if (first) action.spot = one + first;
        if (two?.startsWith("#")) action.piece = two.slice(1) + second;
        else if (second) action.target = two + second;
        return action;
      }),
    );
  }

  function say(text, kind = "error") {
    toast.textContent = text;
    toast.className = `notice ${kind}`;
    clearTimeout(fading);
    fading = setTimeout(() => (toast.textContent = ""), 8000);
  }

  // Resolves to nothing if the answer is lost, or comes after the position has changed.
  async function ask(url, query) {
    const { seq } = Board.root.dataset;
    const reply = await Requests.get(url, { seq, ...query });
    return reply.ok && seq === Board.root.dataset.seq && JSON.parse(reply.text);
  }

  // The reply is the board as it now stands, with a reason if the change was refused.
  async function submit(url, fields) {
    if (sending) return;
    const request = (sending = Requests.post(url, fields));
    Board.root.setAttribute("aria-busy", true);
    const reply = new DOMParser().parseFromString((await request).text, "text/html");
    const [board, reason] = ["match", "refusal"].map((id) => reply.getElementById(id));
    // A newer position may have come first, and the player may have sent another move since.
    if (sending === request) {
      sending = null;
      Board.root.removeAttribute("aria-busy");
      if (!board) say(texts.failed);
    }
    if (!board) return Live.poll();
    Live.showBoard(board.outerHTML);
    if (reason.textContent) say(reason.textContent);
    else if (fields.action) document.dispatchEvent(new CustomEvent("board:played"));
  }

  const send = ({ text }) => submit(texts.url, { seq: Board.root.dataset.seq, action: text });

  function choose(change) {
    Object.assign(choice, change);
    if (options().length && !options().includes(choice.piece)) choice.piece = options()[0];
    const [action] = ready();
    if (action?.piece && rotations().length > 1 && !(action.start in previews)) {
      previews[action.start] = null;
      ask(texts.preview, { start: action.start }).then((found) => found && Object.assign(previews, found) && choose({}));
    }
    paint();
    Board.keepFocus(fillTray);
  }

  const reset = () => choose({ spot: forced() || undefined, target: undefined });
  const rotate = () => choose({ piece: rotations().at(rotations().indexOf(choice.piece) - 1) });

  function tap({ at, name }) {
    if (sending) return;
    toast.textContent = "";
    if (fromSpot().some(({ target }) => target === at)) {
      choose({ target: at });
      if (!confirming() && ready().length === 1) send(ready()[0]);
    } else if (at === choice.spot) {
      if (options().length && rotations().length > 1) rotate();
      else reset();
    } else if (actions.some(({ spot }) => spot === at)) {
      choose({ spot: at, target: undefined });
      const settled = fromSpot().length === 1 || (choice.picked && options().length && rotations().length === 1);
      if (!confirming() && settled && ready().length) send(ready()[0]);
    } else if (actions.length) {
      ask(texts.why, { spot: at, selected: choice.spot ?? "" }).then((why) => (why?.text ? say(why.text) : say(name, "info")));
    } else {
      const waiting = document.getElementById("leaving") && Board.root.querySelector(".headline").textContent;
      say(waiting ? `${waiting} ${name}` : name, "info");
    }
  }

  function light(spot, kind) {
    const look = Board.about(spot.piece).light ?? "ring";
    const size = look === "dot" ? (kind ? 38 : 24) : Math.min(spot.size, 92);
    const rx = look === "dot" ? size / 2 : 18;
    if (look === "ring") Board.square(Board.overlay, spot, size, { rx, class: "light-edge" });
    Board.square(Board.overlay, spot, size, { rx, class: `light-${look} ${kind}` });
  }

  function paint() {
    const { overlay, spots } = Board;
    const put = (piece, { x, y }, kind = "") => Board.draw(overlay, "use", { href: `#${piece}`, x, y, class: kind });
    const targets = new Map(fromSpot().filter(({ target }) => target).map((action) => [action.target, effects[action.words]]));
    const starts = new Set(actions.map(({ spot }) => spot));
    const [action] = ready();
    overlay.replaceChildren();
    Board.svg.classList.toggle("choosing", Boolean(choice.spot));
    for (const spot of spots.values()) {
      const [meeting] = targets.get(spot.at) ?? [];
      spot.lit = targets.has(spot.at) || starts.has(spot.at);
      spot.use.classList.toggle("leaving", Boolean(choice.target) && spot.at === choice.spot);
      spot.button.classList.toggle("lit", spot.lit);
      spot.button.setAttribute("aria-label", spot.lit ? `${spot.label}. ${texts[meeting ?? "lit"]}` : spot.label);
      spot.button.setAttribute("aria-pressed", spot.at === choice.spot || spot.at === choice.target);
      if (targets.size ? targets.has(spot.at) : spot.lit) {
        light(spot, meeting ?? (targets.size ? "strong" : ""));
        if (meeting && spot.at !== choice.target) put(meeting, spot);
      }
    }
    const from = spots.get(choice.spot);
    if (action?.target) put(effects[action.words]?.[1] ?? from.piece, spots.get(action.target));
    else if (action && !targets.size) put(action.piece ?? Board.about(from.piece)[action.verb] ?? from.piece, from);
    if (hover && hover !== choice.spot && hand.length && actions.some(({ spot, piece }) => spot === hover && piece)) {
      put(choice.piece, spots.get(hover), "ghost");
    }
    for (const spot of [from, spots.get(choice.target)]) {
      if (spot) Board.square(overlay, spot, Math.min(spot.size + 4, 100), { rx: 14, class: "chosen" });
    }
    overlay.insertAdjacentHTML("beforeend", previews[action?.text]?.svg ?? "");
  }

  function add(parent, tag, properties) {
    return parent.appendChild(Object.assign(document.createElement(tag), properties));
  }

  function fillTray() {
    const [pieces, buttons] = tray.querySelectorAll("div");
    const button = (id, textContent, kind, onclick, row = buttons) =>
      add(row, "button", { id, textContent, onclick, type: "button", className: `button ${kind}` });
    pieces.replaceChildren();
    buttons.replaceChildren();
    for (const name of options().length > 1 ? unique(options().map(family)) : []) {
      const held = name === family(choice.piece);
      const piece = held ? choice.piece : options().find((option) => family(option) === name);
      const pick = () => (held && rotations().length > 1 ? rotate() : choose({ piece, picked: true }));
      const option = button(`option-${name}`, "", "option", pick, pieces);
      option.setAttribute("aria-label", Board.about(piece).name);
      option.setAttribute("aria-pressed", held);
      Board.draw(Board.draw(option, "svg", { viewBox: "-50 -50 100 100", "aria-hidden": true }), "use", { href: `#${piece}` });
    }
    if (options().length && rotations().length > 1) button("rotate", `↻ ${texts.rotate}`, "", rotate, pieces);
    const offered = choice.spot ? ready() : actions.filter(({ spot }) => !spot);
    offered.forEach((action, index) => {
      const main = !index && (choice.spot || action.verb !== "pass");
      button(`play-${action.verb}`, verbs[action.verb].label, main ? "gold" : "", () => send(action));
    });
    if (choice.spot && !forced()) button("cancel", texts.cancel, "", reset);
    const open = !choice.target && fromSpot().find(({ target, piece }) => target || (piece && options().length > 1));
    const hint = previews[ready()[0]?.text]?.text ?? (open ? verbs[open.verb].next : choice.spot ? texts.confirm : "");
    if (tray.firstChild.textContent !== hint) tray.firstChild.textContent = hint;
  }

  document.addEventListener("board:drawn", ({ detail: before }) => {
    const { choices, seq } = Board.root.dataset;
    const { offers = [], effects: meetings = {} } = JSON.parse(choices ?? "{}");
    const order = Object.keys(verbs);
    const groups = offers.sort(([a], [b]) => order.indexOf(a) - order.indexOf(b)).map(expand);
    const withPieces = groups.filter(([action]) => action.piece);
    actions = groups.flat();
    effects = meetings;
    hand = withPieces.length === 1 ? unique(withPieces[0].map(({ piece }) => piece)) : [];
    tray = add(Board.root.querySelector(".turn"), "div", { className: "tray", hidden: !choices });
    add(tray, "p", {}).setAttribute("role", "status");
    add(tray, "div", { className: "options" });
    add(tray, "div", { className: "choices" });
    // A half-made choice outlives a change that leaves the position as it was, such as an offer to cancel.
    if (choices && seq === before.root?.dataset.seq) return choose({});
    [choice, previews, hover, sending] = [{}, {}, null, null];
    // The move did get through: only its reply was lost.
    if (toast.textContent === texts.failed) say("");
    reset();
    const spot = Board.spots.get(Board.cursor).lit ? null : actions.find((action) => action.spot)?.spot;
    if (spot) Board.point(spot);
  });

  document.addEventListener("board:tap", ({ detail }) => tap(detail));
  document.addEventListener("pointerover", (event) => {
    const at = event.pointerType === "mouse" && hand?.length && Board.under(event)?.at;
    if (at !== hover && (at || hover)) (hover = at), paint();
  });
  document.addEventListener("keydown", ({ key, target, ctrlKey, metaKey }) => {
    if (!actions.length || ctrlKey || metaKey || target.matches("input, textarea, select")) return;
    if (key === "Escape") reset();
    if (key.toLowerCase() === "r" && options().length) rotate();
  });

  // A hint sets up its action, ready to be confirmed.
  document.addEventListener("tessera:suggest", ({ detail }) => {
    const action = String(detail.seq) === Board.root.dataset.seq && actions.find(({ text }) => text === detail.action);
    if (!action) return;
    choose({ spot: action.spot, target: action.target, piece: action.piece });
    document.getElementById(`play-${action.verb}`).focus();
  });

  document.getElementById("leave")?.addEventListener("submit", (event) => {
    event.preventDefault();
    submit(event.target.action, { wish: event.submitter.value });
  });
})();
