// The lobby's pages work without this. It refreshes lists, and hides form choices that do not apply.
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

  const form = document.querySelector("form[data-terms]");
  if (!form) return;

  function showWhatApplies() {
    const chosen = new FormData(form);
    const named = chosen.getAll("opponents").filter((name) => name.trim()).length;
    const players = Number(chosen.get("players")) || Math.max(named + 1, 2);
    for (const part of form.querySelectorAll("[data-players]")) {
      const { game = chosen.get("game"), players: fewest } = part.dataset;
      const control = part.querySelector("input, select");
      part.hidden = control.disabled = game !== chosen.get("game") || players < Number(fewest);
      if (part.hidden && control.checked) form.querySelector("[name=colour][value='']").checked = true;
    }
    for (const length of form.querySelectorAll("[data-length-for]")) {
      length.hidden = length.dataset.lengthFor !== `${chosen.get("game")} ${players}`;
    }
    const withBots = new FormData(form).getAll("bots").some(Boolean);
    const reason = withBots ? "bots" : chosen.get("clock") === "none" ? "no_clock" : "";
    for (const note of form.querySelectorAll("[data-casual]")) note.hidden = note.dataset.casual !== reason;
    form.querySelector("[name=mode]").closest("fieldset").hidden = Boolean(reason);
  }

  form.addEventListener("input", showWhatApplies);
  addEventListener("pageshow", showWhatApplies);
  showWhatApplies();
})();
