// Keeps every [data-deadline] counting down, in the formats of games/fragments/clocks.py.
(() => {
  const forms = document.currentScript.dataset;
  const URGENT = 30;

  function text(seconds) {
    const all = Math.floor(seconds / 60);
    if (all < 60) return `${all}:${String(seconds % 60).padStart(2, "0")}`;
    const parts = { days: Math.floor(all / 1440), hours: Math.floor(all / 60) % 24, minutes: all % 60 };
    return forms[parts.days ? "days" : "hours"].replace(/%\((\w+)\)s/g, (_, name) => parts[name]);
  }

  function tick() {
    const now = window.serverNow?.() ?? Date.now();
    for (const clock of document.querySelectorAll("[data-deadline]")) {
      const seconds = Math.max(Math.ceil((Date.parse(clock.dataset.deadline) - now) / 1000), 0);
      if (clock.textContent !== text(seconds)) clock.textContent = text(seconds);
      clock.classList.toggle("urgent", seconds <= URGENT);
    }
  }

  setInterval(tick, 250);
})();
