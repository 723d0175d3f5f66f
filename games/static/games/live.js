// The page's one socket. A frame is a board fragment, or JSON with one of these keys:
//   signal: fire `tessera:<signal>` on the body, for whatever wants to fetch itself again
//   waiting: how many matches wait for this player
//   now: the server's time, in answer to a heartbeat
(() => {
  const HEARTBEAT = 10000;
  const PATIENCE = 4000;
  const RELOAD = 4401;
  const root = document.getElementById("live");
  const banner = root.querySelector(".connection-lost");
  const title = document.title;
  let socket, silence, retry, warning;
  let failures = 0;
  let leaving = false;
  // Count-downs follow the server's clock, as a phone's may be minutes out.
  let skew = root.dataset.now - (performance.timeOrigin + (performance.getEntriesByType("navigation")[0]?.responseStart ?? 0));
  window.serverNow = () => Date.now() + skew;

  const signal = (name) => document.body.dispatchEvent(new CustomEvent(`tessera:${name}`, { bubbles: true }));

  function showWaiting(count) {
    const badge = document.getElementById("waiting");
    if (!badge) return;
    badge.hidden = !count;
    badge.querySelector("[data-count]").textContent = count;
    document.title = count ? `(${count}) ${title}` : title;
  }

  // Pushes and replies can overtake each other, so a board never replaces a newer one.
  function isBehind(html) {
    const shown = document.getElementById("match")?.dataset.revision;
    const offered = /<[^>]*\bid="match"[^>]*>/.exec(html)?.[0].match(/data-revision="(\d+)"/)?.[1];
    return Number(offered) <= Number(shown);
  }

  function receive({ data }) {
    clearTimeout(silence);
    silence = null;
    if (data.trimStart().startsWith("<")) {
      if (!document.getElementById("match")) signal("table");
      else if (!isBehind(data)) htmx.swap("#match", data, { swapStyle: "outerHTML", settleDelay: 0 });
      return;
    }
    const message = JSON.parse(data);
    if ("signal" in message) signal(message.signal);
    if ("waiting" in message) showWaiting(message.waiting);
    if ("now" in message) skew = message.now - Date.now();
  }

  function connect() {
    clearTimeout(retry);
    const scheme = location.protocol.replace("http", "ws");
    socket = new WebSocket(`${scheme}//${location.host}${root.dataset.path}?language=${document.documentElement.lang}`);
    silence = setTimeout(lost, 2 * PATIENCE);
    socket.onmessage = receive;
    socket.onclose = ({ code }) => (code === RELOAD && !leaving ? location.reload() : lost());
    socket.onopen = () => {
      clearTimeout(silence);
      clearTimeout(warning);
      silence = warning = null;
      banner.hidden = true;
      root.dataset.state = "open";
      if (failures) signal("reconnect");
      failures = 0;
    };
  }

  // Whatever the close code, and also when the socket has only gone quiet.
  function lost() {
    clearTimeout(silence);
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    socket = null;
    root.dataset.state = "lost";
    warning ??= setTimeout(() => (banner.hidden = false), 1000);
    retry = setTimeout(connect, Math.min(250 * 2 ** failures++, 5000) * (0.75 + Math.random() / 2));
  }

  function check() {
    if (!socket) connect();
    else if (socket.readyState === WebSocket.OPEN && !silence) {
      socket.send("ping");
      silence = setTimeout(lost, PATIENCE);
    }
  }

  // The rest of a stale reply, such as the reason for a refusal, is still shown.
  document.body.addEventListener("htmx:beforeSwap", ({ detail }) => {
    if (detail.target.id === "match" && isBehind(detail.serverResponse)) detail.swapOverride = "none";
  });
  // Only what the player did themselves is worth an apology: background fetches are simply made again.
  document.body.addEventListener("htmx:afterRequest", ({ detail }) => {
    if (detail.requestConfig.verb === "get" || (detail.xhr.status && !detail.failed)) return;
    const failed = root.querySelector("[data-failed]");
    failed.hidden = false;
    setTimeout(() => (failed.hidden = true), 6000);
  });
  document.addEventListener("visibilitychange", () => document.hidden || check());
  addEventListener("online", check);
  addEventListener("beforeunload", () => (leaving = true));
  addEventListener("pageshow", () => (leaving = false));
  setInterval(check, HEARTBEAT);
  showWaiting(Number(document.querySelector("#waiting [data-count]")?.textContent));
  connect();
})();
