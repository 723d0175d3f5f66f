// On a match's page, news of that match is no news. A tab in the background is not being watched.
(() => {
  const refresh = document.getElementById("notices-refresh");
  refresh.addEventListener("htmx:configRequest", ({ detail }) => {
    if (!document.hidden) detail.parameters.watching = refresh.dataset.watching;
  });
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden && document.getElementById("notices-count").textContent) htmx.trigger(document.body, "tessera:notices");
  });
})();
