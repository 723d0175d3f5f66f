// The lobby's pages work without this. It refreshes lists.
(() => {
  const MIN_REFRESH_INTERVAL_MS = 1000;

  // A busy site signals often. Fetch at most once a second, never miss the last signal, and wait while the tab is hidden.
  for (const region of document.querySelectorAll("[data-refresh-on]")) {
    let stale = false;
    let throttled = false;
    const refresh = () => {
      if (!stale || throttled || document.hidden) return;
      stale = false;
      throttled = true;
      htmx.trigger(region, "refresh");
      setTimeout(() => {
        throttled = false;
        refresh();
      }, MIN_REFRESH_INTERVAL_MS);
    };
    const changed = () => {
      stale = true;
      refresh();
    };
    for (const name of [...region.dataset.refreshOn.split(" "), "reconnect"]) {
      document.body.addEventListener(`tessera:${name}`, changed);
    }
    document.addEventListener("visibilitychange", refresh);
    // Coming back from a match, the browser may show the list as it was left.
    addEventListener("pageshow", ({ persisted }) => persisted && changed());
  }
})();
