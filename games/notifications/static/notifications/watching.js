// Tells the server which match is on screen, and which revision of it the player has touched.
// Only a touch shows that they have seen it, since a screen can be on with nobody there.
(() => {
  const refresh = document.getElementById("notices-refresh");
  const shownRevision = () => document.querySelector("[data-revision]")?.dataset.revision ?? "";
  let touched = "";

  refresh.addEventListener("htmx:configRequest", ({ detail }) => {
    if (!document.hidden) Object.assign(detail.parameters, { watching: refresh.dataset.watching, touched });
  });

  function reportTouch() {
    if (touched === shownRevision()) return;
    touched = shownRevision();
    htmx.trigger(document.body, "tessera:notices");
  }
  for (const name of ["pointerdown", "keydown"]) document.addEventListener(name, reportTouch, true);
  // Their own move brings them no news, so the next touch needs no request. The opponent's may already be on screen.
  document.addEventListener("board:played", ({ detail: revision }) => (touched = revision));

  // The player is now looking at the match that an alert on this device was about.
  async function closeAlert() {
    const registration = !document.hidden && (await navigator.serviceWorker?.getRegistration());
    const alerts = await registration?.getNotifications?.({ tag: `match-${refresh.dataset.watching}` });
    for (const alert of alerts ?? []) alert.close();
  }
  closeAlert().catch(() => {});
  document.addEventListener("visibilitychange", () => {
    closeAlert().catch(() => {});
    if (!document.hidden && document.getElementById("notices-count").textContent) htmx.trigger(document.body, "tessera:notices");
  });
})();
