// Tells the server which match is on screen, so that its notices are marked as read. A hidden tab does not count.
(() => {
  const refresh = document.getElementById("notices-refresh");
  refresh.addEventListener("htmx:configRequest", ({ detail }) => {
    if (!document.hidden) detail.parameters.watching = refresh.dataset.watching;
  });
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
