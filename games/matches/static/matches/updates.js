// Tells the player what a new board has brought: in the log, aloud, and with a chime.
(() => {
  const MOST_LINES = 250;
  const log = document.getElementById("log");
  const announcer = document.getElementById("announcer");
  const wantsSound = document.documentElement.dataset.sound === "on";
  let logged = Number(log.dataset.seq);
  let takebacks = document.getElementById("match").dataset.takebacks;
  let latest, isUpdating, audio, situation, retry;

  const spoken = (elements) => [...elements].map((element) => element.textContent.trim()).join(" ");

  // A board brings only the latest lines. If some are missing before those, they are fetched.
  async function linesUpTo({ seq, since, recent }) {
    if (since <= logged) return [...recent.children].map((line) => line.cloneNode(true));
    const reply = await Requests.get(log.dataset.url, { before: seq });
    if (!reply.ok) throw new Error(`The log answered ${reply.status}.`);
    const list = Object.assign(document.createElement("ol"), { innerHTML: reply.text });
    if (list.querySelector("[data-n]").dataset.n > logged) logged = 0;
    return [...list.children];
  }

  function markFresh(since) {
    for (const line of log.querySelectorAll(".fresh")) line.classList.toggle("fresh", line.dataset.n >= since);
    for (let line = log.lastElementChild; line?.dataset.n >= since; line = line.previousElementSibling) line.classList.toggle("fresh", true);
  }

  async function extendLog(board) {
    const { seq, since, recent, now, announce } = board;
    if (takebacks !== board.takebacks) [takebacks, logged] = [board.takebacks, 0];
    const told = logged;
    // A long log is fetched afresh, as its last page, unless the player has scrolled back in it.
    if (seq > logged && log.childElementCount > MOST_LINES && !log.parentNode.scrollTop) logged = 0;
    const lines = seq > logged ? await linesUpTo(board) : [];
    const added = lines.filter((line) => !line.matches(".ended") && (!logged || line.dataset.n >= logged));
    if (!logged) log.replaceChildren();
    log.append(...added);
    // A match can end, or get another result, without a new event.
    log.querySelector(".ended")?.remove();
    const ended = recent.querySelector(".ended");
    if (ended) log.append(ended.cloneNode(true));
    if (added[0]?.matches(".more")) htmx.process(added[0]);
    logged = Number(seq);
    markFresh(Number(since));
    // A board that says nothing new, as when time is given back, must not interrupt the previous announcement.
    const news = added.filter((line) => line.dataset.n >= told).slice(-20);
    if (announce && (news.length || now !== situation)) announcer.textContent = `${spoken(news)} ${now}`;
    situation = now;
  }

  // Boards can come faster than missing lines are fetched. Only the latest one waits, as it brings all the lines.
  async function updateLog() {
    if (isUpdating) return;
    isUpdating = true;
    clearTimeout(retry);
    try {
      for (let done; done !== latest; ) await extendLog((done = latest));
    } catch {
      retry = setTimeout(updateLog, 3000);
    }
    isUpdating = false;
  }

  function startAudio() {
    audio ??= new AudioContext();
    audio.resume();
  }

  function chime() {
    startAudio();
    [660, 880].forEach((frequency, index) => {
      const start = audio.currentTime + index * 0.12;
      const note = new OscillatorNode(audio, { frequency });
      const volume = new GainNode(audio, { gain: 0.15 });
      volume.gain.setTargetAtTime(0, start, 0.09);
      note.connect(volume).connect(audio.destination);
      note.start(start);
      note.stop(start + 0.5);
    });
  }

  document.addEventListener("board:drawn", ({ detail: before }) => {
    const { root } = Board;
    const situationNow = spoken(root.querySelectorAll(".turn .notice:not(#refusal), .headline"));
    latest = { ...root.dataset, recent: root.querySelector(".recent"), now: situationNow, announce: Boolean(before.root) };
    updateLog();
    if (!before.root) return;
    const [was, now] = [before.root.dataset, root.dataset];
    // The log, the chat and the title still have the old name.
    if (was.deleted !== now.deleted || was.botAccounts !== now.botAccounts) Drafts.reload();
    if (was.status !== now.status || was.leavers !== now.leavers) htmx.trigger(document.body, "tessera:status");
    const newTurn = now.choices && (!was.choices || was.since !== now.since);
    if (newTurn && wantsSound) chime();
  });
  // Safari on iOS plays only from a context that was resumed during a tap.
  if (wantsSound) for (const name of ["click", "keydown"]) document.addEventListener(name, startAudio);
})();
