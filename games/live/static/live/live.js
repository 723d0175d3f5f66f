// Keeps the page up to date: by its one socket, or by polling while that does not work. Both bring the same frames.
// A frame is a board fragment, or JSON with some of these keys:
//   signal: fire `tessera:<signal>` on the body, for whatever wants to fetch itself again
//   waiting: how many matches wait for this player
//   present: the colours of the opponents who are looking at this match too
//   now: the server's time, in answer to a heartbeat or a poll
//   revision: that of the last board sent on this socket, in answer to a heartbeat
//   move: the seq of a move sent on the socket, with `played`, the revision that it made, or any `reason` why not
//   outdated: the page is from another release or account, and has to be loaded again
//   restored: the page is from before a backup was restored, so even the answer to a form has to go
const Live = { looking: false };

(() => {
  const HEARTBEAT = 10000;
  const ANSWER_TIMEOUT = 4000;
  const MOVE_TIMEOUT = 2000;
  // After a restart, every open page is in the queue. Starting again would go to the back of it.
  const HANDSHAKE_TIMEOUT = 30000;
  const POLL = 3000;
  const SLOW_POLL = 30000;
  const SLOW_HANDSHAKE = 2000;
  const REFRESH_DELAY = 20000;
  const TICK = 30000;
  const RELOAD = 4401;
  const root = document.getElementById("live");
  const { path, poll: pollUrl, match = "", stamp } = root.dataset;
  const banner = root.querySelector(".connection-lost");
  const title = document.title;
  let socket, silence, retry, warning, polling, awaitedMove, socketCookie;
  let failures = 0;
  let answeredPolls = 0;
  let lastPoll = -Infinity;
  let pollFailed = false;
  let socketHasWorked = false;
  // Count-downs follow the server's clock, as a phone's may be minutes out.
  let skew = root.dataset.now - (performance.timeOrigin + (performance.getEntriesByType("navigation")[0]?.responseStart ?? 0));
  window.serverNow = () => Date.now() + skew;

  const signal = (name, detail) => document.body.dispatchEvent(new CustomEvent(`tessera:${name}`, { bubbles: true, detail }));
  const ping = () => socket.send(Live.looking ? "looking" : "ping");
  const socketWorks = () => root.dataset.state === "open";
  // The session cookie is hidden from scripts. This one is cleared with it, and comes back with another value.
  const csrfCookie = () => document.cookie.split("; ").find((cookie) => cookie.startsWith("csrftoken="));
  // Of the board or the table on this page, if it has one.
  const shownRevision = () => document.querySelector("[data-revision]")?.dataset.revision;

  // Replies, pushes and polls can arrive out of order, so every board goes through this check.
  // `again` also accepts another drawing of the revision that is shown.
  Live.showBoard = (html, { again = false } = {}) => {
    const offered = /data-revision="(\d+)"/.exec(html)[1];
    if (Number(offered) < Number(shownRevision()) + (again ? 0 : 1)) return;
    const board = document.getElementById("match");
    if (board) htmx.swap(board, html, { swapStyle: "patch", settleDelay: 0 }, { contextElement: board });
    else signal("table");
  };

  function showWaiting(count) {
    navigator.setAppBadge?.(count).catch(() => {}); // Refused unless the app is installed.
    const badge = document.getElementById("waiting");
    if (!badge) return;
    const number = badge.querySelector("[data-count]");
    badge.toggleAttribute("hidden", !count);
    if (number.textContent !== String(count)) number.textContent = count;
    document.title = count ? `(${count}) ${title}` : title;
  }

  function receive(frame) {
    clearTimeout(warning);
    warning = null;
    banner.toggleAttribute("hidden", true);
    if (frame.trimStart().startsWith("<")) return Live.showBoard(frame);
    const message = JSON.parse(frame);
    if ("signal" in message) signal(message.signal);
    if ("waiting" in message) showWaiting(message.waiting);
    if ("present" in message) signal("present", message.present);
    if ("move" in message && String(message.move) === awaitedMove?.seq) awaitedMove.resolve(message);
    if ("now" in message) skew = message.now - Date.now();
    if ("revision" in message && shownRevision() && Number(shownRevision()) !== message.revision) Live.poll();
    // Reloading the answer to a form would send the form again.
    if ("outdated" in message && "reloadable" in root.dataset) Drafts.reload();
    if ("restored" in message) "reloadable" in root.dataset ? Drafts.reload() : Drafts.reopen();
  }

  Live.poll = async () => {
    if (polling) return;
    polling = true;
    lastPoll = performance.now();
    if (!socketWorks()) warning ??= setTimeout(() => (banner.hidden = false), ANSWER_TIMEOUT);
    const reply = await Requests.get(pollUrl, { stamp, match, revision: shownRevision() ?? "", ...(!socketWorks() && { looking: Live.looking }) });
    polling = false;
    // A network's own log-in page can answer in our place.
    pollFailed = !reply.ok || !reply.headers.get("Content-Type")?.includes("json");
    if (pollFailed) {
      answeredPolls = 0;
      banner.hidden = socketWorks();
      return;
    }
    // The socket's count may be newer than this one.
    const frames = JSON.parse(reply.text).filter((frame) => !socketWorks() || !frame.startsWith('{"waiting"'));
    frames.forEach(receive);
    // No signal comes without a socket, so all that waits for one fetches itself on every second poll.
    if (!socketWorks() && ++answeredPolls % 2 === 0) signal("reconnect");
  };

  function connect() {
    clearTimeout(retry);
    const query = new URLSearchParams({ language: document.documentElement.lang, stamp, revision: shownRevision() ?? "" });
    socket = new WebSocket(`${location.protocol.replace("http", "ws")}//${location.host}${path}?${query}`);
    socketCookie = csrfCookie();
    const began = performance.now();
    silence = setTimeout(lost, HANDSHAKE_TIMEOUT);
    // Some proxies let a socket open and then pass nothing on, so it counts as working only once it answers.
    socket.onopen = ping;
    socket.onmessage = ({ data }) => {
      clearTimeout(silence);
      silence = null;
      if (!socketWorks()) root.dataset.state = "open";
      // After a slow handshake, other pages are still coming back. They go before this one's chat and lists.
      const delay = performance.now() - began > SLOW_HANDSHAKE ? REFRESH_DELAY * (1 + 2 * Math.random()) : 0;
      if (failures) setTimeout(signal, delay, "reconnect");
      failures = answeredPolls = 0;
      [pollFailed, socketHasWorked] = [false, true];
      receive(data);
    };
    socket.onclose = ({ code }) => {
      // The poll says whether to reload. If it does not, a new socket would likely be sent away too.
      if (code === RELOAD) failures = Math.max(failures, 5);
      lost();
      if (code === RELOAD) Live.poll();
    };
  }

  // Whatever the close code, and also when the socket has only gone quiet.
  function lost() {
    clearTimeout(silence);
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    socket = null;
    awaitedMove?.resolve({});
    root.dataset.state = "lost";
    const longest = answeredPolls ? 30000 : 5000;
    retry = setTimeout(connect, Math.min(250 * 2 ** failures++, longest) * (0.75 + Math.random() / 2));
  }

  function heartbeat() {
    if (!socketWorks() || silence) return;
    ping();
    silence = setTimeout(lost, ANSWER_TIMEOUT);
  }

  // Resolves to the answer, which is empty if none came in time, or to null if the move was not sent.
  Live.play = ({ seq, takebacks, action }) =>
    new Promise((resolve) => {
      // While a heartbeat is unanswered, the socket may be dead, as it often is when a phone wakes.
      if (!match || !socketWorks() || silence) return resolve(null);
      // Whoever has cleared the browser's cookies expects to be logged out, but the socket still has its own.
      if (csrfCookie() !== socketCookie) return resolve(null);
      awaitedMove = { seq, resolve };
      socket.send(`play ${seq} ${takebacks} ${action}`);
      setTimeout(resolve, MOVE_TIMEOUT, {});
    });

  // Tells the server now whether the player is looking, and so learns who else is.
  Live.report = () => (socket?.readyState === WebSocket.OPEN ? ping() : root.dataset.state && Live.poll());

  function wake() {
    if (!socket) connect();
    if (socketWorks()) heartbeat();
    else Live.poll();
  }

  document.addEventListener("visibilitychange", () => document.hidden || wake());
  addEventListener("online", wake);
  setInterval(heartbeat, HEARTBEAT);
  // For what changes without a signal, such as who is online. A hidden page has nobody to show it to.
  const tick = () => document.hidden || signal("tick");
  setInterval(tick, TICK);
  document.addEventListener("visibilitychange", tick);
  setInterval(() => {
    // If the server is down, the socket will find it again, and polls from every open page would hold that up.
    const slowly = document.hidden || (pollFailed && socketHasWorked);
    if (!socketWorks() && (!slowly || performance.now() - lastPoll > SLOW_POLL)) Live.poll();
  }, POLL);
  showWaiting(Number(document.querySelector("#waiting [data-count]")?.textContent ?? 0));
  connect();
})();
