// Tells the server which match is on screen, so that its notices are marked as read. A hidden tab does not count.
(() => {
  const refresh = document.getElementById("notices-refresh");
  refresh.addEventListener("htmx:configRequest", ({ detail }) => {
    if (!document.hidden) detail.parameters.watching = refresh.dataset.watching;
  });
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden && document.getElementById("notices-count").textContent) htmx.trigger(document.body, "tessera:notices");
  });
})();
