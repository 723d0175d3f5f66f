// Takes a player to their table when a live round starts, unless they are in the middle of another match.
(() => {
  function follow() {
    const link = document.getElementById("to-live-match");
    if (link && !document.querySelector("#match:not([data-over])")) location.assign(link.href);
  }
  document.addEventListener("htmx:oobAfterSwap", follow);
  follow();
})();
