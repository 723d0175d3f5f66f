// Whether the player is looking at their match: its tab is in front, and they have touched it lately.
(() => {
  const IDLE_MS = 3 * 60 * 1000;
  const MIN_REPORT_INTERVAL_MS = 2000; // The server closes a socket that sends more than once a second.
  let idleTimer, reportTimer;
  let lastReport = -Infinity;

  function reportSoon() {
    reportTimer ??= setTimeout(() => {
      [reportTimer, lastReport] = [null, performance.now()];
      if (Live.looking) Live.report();
    }, lastReport + MIN_REPORT_INTERVAL_MS - performance.now());
  }

  // A table's page opens its match by itself, and a player who has walked away from one is not at the other.
  // Returns what was stored before. Without storage, they count as having come.
  function storeIdle(isIdle) {
    try {
      const wasIdle = sessionStorage.getItem("tessera-idle") === location.pathname;
      sessionStorage.setItem("tessera-idle", isIdle ? location.pathname : "");
      return wasIdle;
    } catch {}
  }

  function arrive() {
    if (document.hidden) return;
    clearTimeout(idleTimer);
    idleTimer = setTimeout(() => (storeIdle(true), leave()), IDLE_MS);
    if (Live.looking) return;
    storeIdle(false);
    reportSoon();
    Live.looking = true;
  }

  // At once, since a phone stops the timers of a hidden page.
  function leave() {
    if (!Live.looking) return;
    Live.looking = false;
    Live.report();
    document.dispatchEvent(new CustomEvent("tessera:present", { detail: [] }));
  }

  for (const name of ["pointerdown", "pointermove", "keydown"]) document.addEventListener(name, arrive);
  document.addEventListener("visibilitychange", () => (document.hidden ? leave() : arrive()));
  document.addEventListener("tessera:presence", reportSoon); // An opponent has come or gone.
  const wasIdle = storeIdle(false);
  Live.looking = !document.hidden && !wasIdle; // The socket's first heartbeat reports it.
  if (!wasIdle) arrive();
})();
