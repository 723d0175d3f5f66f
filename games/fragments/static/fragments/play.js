// What taps and keys do to the choice, and sending it.
const Play = {};

(() => {
  const message = document.getElementById("refusal");
  const { texts } = Choice;
  let sending, refusal;
  // Choices made while a move is on its way, and those that wait for the position after it to be playable.
  let early = [];
  let due = [];

  function confirming() {
    const { confirm } = document.documentElement.dataset;
    return confirm === "on" || (confirm === "auto" && matchMedia("(pointer: coarse)").matches);
  }

  function say(text, kind = "error") {
    message.textContent = text;
    message.className = `notice ${kind}`;
    if (text) message.scrollIntoView({ block: "nearest" });
  }

  // The reply is the board as it now stands, with a reason if the change was refused. Null if none came.
  async function post(url, fields) {
    const reply = new DOMParser().parseFromString((await Requests.post(url, fields)).text, "text/html");
    const [board, reason] = ["match", "refusal"].map((id) => reply.getElementById(id));
    if (!board) return null;
    Live.showBoard(board.outerHTML);
    return { revision: board.dataset.revision, reason: reason.textContent };
  }

  // By the socket, and unless that brings a new position, by POST. A move names its position, so it counts once.
  async function move(url, fields) {
    const answer = await Live.play(fields);
    if (!answer) return post(url, fields);
    const hasMovedOn = () => Board.root.dataset.seq !== fields.seq;
    if (hasMovedOn()) return { revision: answer.played, reason: answer.reason };
    const reply = await post(url, fields);
    if (!reply?.reason) return reply;
    // The POST may have been refused only because the socket had played the move, or had found it too late.
    return { reason: answer.reason || (hasMovedOn() ? "" : reply.reason) };
  }

  async function submit(url, fields, action) {
    if (sending) return;
    const request = (sending = (action ? move : post)(url, fields));
    say("");
    Board.root.setAttribute("aria-busy", true);
    Choice.set({ sent: action });
    const reply = await request;
    // Unless a new position has come, by this reply or before it.
    if (sending === request) {
      [sending, early] = [null, []];
      Board.root.removeAttribute("aria-busy");
      Choice.set({ sent: null });
      if (!reply) say(texts.failed); // The choice stays, to be sent again.
      else if (reply.reason) Choice.reset();
    }
    if (!reply) return Live.poll();
    if (reply.reason) say((refusal = reply.reason));
    else if (action && reply.revision) document.dispatchEvent(new CustomEvent("board:played", { detail: String(reply.revision) }));
  }

  Play.submit = submit;
  Play.send = (action) => {
    const { seq, takebacks = 0 } = Board.root.dataset;
    submit(texts.url, { seq, takebacks, action: action.text }, action);
  };
  // `pick` is given the lit spots of the next position, and may return one.
  Play.chooseAfterReply = (pick) => early.push(pick);

  // The target that the player most likely means: a piece's only move, or its only merge or capture.
  function likelyTarget(at) {
    const actions = Choice.from(at);
    const meetings = actions.filter(({ words }) => words in Choice.effects);
    const targets = new Set((meetings.length ? meetings : actions).map(({ target }) => target));
    return targets.size === 1 ? [...targets][0] : undefined;
  }

  // Unless `isSure`, the tap sends nothing, whatever the player's setting.
  Play.tap = ({ at, name }, isSure) => {
    if (sending) return Play.chooseAfterReply((lit) => lit.find((spot) => spot.at === at));
    say("");
    const maySend = isSure && !confirming();
    const targets = Choice.targets();
    if (targets.includes(at)) {
      Choice.set({ target: at });
      if (maySend && Choice.ready().length === 1) Play.send(Choice.ready()[0]);
    } else if (at === Choice.spot) {
      if (Choice.rotations().length > 1) Choice.rotate();
      else Choice.reset();
    } else if (Choice.from(at).length) {
      Choice.start(at, confirming() ? likelyTarget(at) : undefined);
      // While targets are lit, this spot is not, so a tap on it only selects it.
      if (maySend && !targets.length && Choice.from().length === 1 && Choice.ready().length) Play.send(Choice.ready()[0]);
    } else if (Choice.actions.length) {
      Choice.ask(texts.why, { spot: at, selected: Choice.spot ?? "" }).then((why) => (why?.text ? say(why.text) : say(name, "info")));
    } else {
      say(name, "info");
    }
  };

  document.addEventListener("board:drawn", ({ detail: before }) => {
    const { choices, seq } = Board.root.dataset;
    const isNew = seq !== before.root?.dataset.seq;
    Board.root.querySelector(".prompt").after(message);
    // Why a move was refused stays until the next turn. Any other message was about the last position.
    const isOld = message.textContent === refusal ? choices && !before.root.dataset.choices : isNew;
    if (before.root && isOld) say("");
    if (isNew) [due, early] = [early, []];
    if (isNew || !choices) sending = null;
    for (const pick of choices ? due.splice(0) : []) {
      const spot = pick([...Board.spots.values()].filter(({ lit }) => lit));
      if (spot && spot.at !== Choice.spot) Play.tap(spot, false);
    }
  });

  document.addEventListener("board:tap", ({ detail: { spot, event } }) => Play.tap(spot, Slips.isSure(event)));
  document.addEventListener("click", ({ target }) => target.closest(".tray .button") && say(""), true);
  document.addEventListener("keydown", ({ key, target, ctrlKey, metaKey }) => {
    if (!Choice.actions.length || sending || ctrlKey || metaKey || target.matches("input, textarea, select")) return;
    if (key === "Escape") say(""), Choice.reset();
    if (key.toLowerCase() === "r" && Choice.options().length) Choice.rotate();
  });

  // A hint sets up its action, ready to be confirmed.
  document.addEventListener("tessera:suggest", ({ detail }) => {
    const action = String(detail.seq) === Board.root.dataset.seq && Choice.actions.find(({ text }) => text === detail.action);
    if (!action || sending) return;
    say("");
    Slips.surprise();
    Choice.set({ spot: action.spot ?? null, target: action.target, piece: action.piece });
    Board.reveal([action.spot, action.target].filter(Boolean).map((at) => Board.spots.get(at)));
    document.getElementById(`play-${action.verb}`).focus({ preventScroll: true });
  });

  document.getElementById("leave")?.addEventListener("submit", (event) => {
    event.preventDefault();
    submit(event.target.action, { wish: event.submitter.value });
  });
})();
