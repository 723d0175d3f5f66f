// What taps and keys do to the choice, and sending it.
const Play = {};

(() => {
  const toast = document.getElementById("refusal");
  const { texts } = Choice;
  let sending, fading;

  function confirming() {
    const { confirm } = document.documentElement.dataset;
    return confirm === "on" || (confirm === "auto" && matchMedia("(pointer: coarse)").matches);
  }

  function say(text, kind = "error") {
    toast.textContent = text;
    toast.className = `notice ${kind}`;
    clearTimeout(fading);
    fading = setTimeout(() => (toast.textContent = ""), 8000);
  }

  // The reply is the board as it now stands, with a reason if the change was refused.
  async function submit(url, fields, action) {
    if (sending) return;
    const request = (sending = Requests.post(url, fields));
    Board.root.setAttribute("aria-busy", true);
    Choice.set({ sent: action });
    const reply = new DOMParser().parseFromString((await request).text, "text/html");
    const [board, reason] = ["match", "refusal"].map((id) => reply.getElementById(id));
    // A newer position may have come first, and the player may have sent another move since.
    if (sending === request) {
      sending = null;
      Board.root.removeAttribute("aria-busy");
      Choice.set({ sent: null });
      if (!board) say(texts.failed); // The choice stays, to be sent again.
      else if (reason.textContent) Choice.reset();
    }
    if (!board) return Live.poll();
    Live.showBoard(board.outerHTML);
    if (reason.textContent) say(reason.textContent);
    else if (action) document.dispatchEvent(new CustomEvent("board:played"));
  }

  Play.submit = submit;
  Play.send = (action) => submit(texts.url, { seq: Board.root.dataset.seq, action: action.text }, action);

  // The target that the player most likely means: a piece's only move, or its only merge or capture.
  function likelyTarget(at) {
    const actions = Choice.from(at);
    const meetings = actions.filter(({ words }) => words in Choice.effects);
    const targets = new Set((meetings.length ? meetings : actions).map(({ target }) => target));
    return targets.size === 1 ? [...targets][0] : undefined;
  }

  Play.tap = ({ at, name }) => {
    if (sending) return;
    toast.textContent = "";
    const targets = Choice.targets();
    if (targets.includes(at)) {
      Choice.set({ target: at });
      if (!confirming() && Choice.ready().length === 1) Play.send(Choice.ready()[0]);
    } else if (at === Choice.spot) {
      if (Choice.rotations().length > 1) Choice.rotate();
      else Choice.reset();
    } else if (Choice.from(at).length) {
      Choice.start(at, confirming() ? likelyTarget(at) : undefined);
      // While targets are lit, this spot is not, so a tap on it only selects it.
      if (!confirming() && !targets.length && Choice.from().length === 1 && Choice.ready().length) Play.send(Choice.ready()[0]);
    } else if (Choice.actions.length) {
      Choice.ask(texts.why, { spot: at, selected: Choice.spot ?? "" }).then((why) => (why?.text ? say(why.text) : say(name, "info")));
    } else {
      const waiting = document.getElementById("leaving") && Board.root.querySelector(".headline").textContent;
      say(waiting ? `${waiting} ${name}` : name, "info");
    }
  };

  document.addEventListener("board:drawn", ({ detail: before }) => {
    const { choices, seq } = Board.root.dataset;
    if (choices && seq === before.root?.dataset.seq) return;
    sending = null;
    // The move did get through: only its reply was lost.
    if (toast.textContent === texts.failed) say("");
  });

  document.addEventListener("board:tap", ({ detail }) => Play.tap(detail));
  document.addEventListener("keydown", ({ key, target, ctrlKey, metaKey }) => {
    if (!Choice.actions.length || sending || ctrlKey || metaKey || target.matches("input, textarea, select")) return;
    if (key === "Escape") Choice.reset();
    if (key.toLowerCase() === "r" && Choice.options().length) Choice.rotate();
  });

  // A hint sets up its action, ready to be confirmed.
  document.addEventListener("tessera:suggest", ({ detail }) => {
    const action = String(detail.seq) === Board.root.dataset.seq && Choice.actions.find(({ text }) => text === detail.action);
    if (!action) return;
    Choice.set({ spot: action.spot ?? null, target: action.target, piece: action.piece });
    document.getElementById(`play-${action.verb}`).focus({ preventScroll: true });
  });

  document.getElementById("leave")?.addEventListener("submit", (event) => {
    event.preventDefault();
    submit(event.target.action, { wish: event.submitter.value });
  });
})();
