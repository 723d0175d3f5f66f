// Steps through a replay without reloading. Every step is a plain link, so it also works without this.
(() => {
  const KEYS = { ArrowLeft: "back", ArrowRight: "forward", Home: "first", End: "last" };
  let loading = false;

  async function go(link) {
    if (loading || link.getAttribute("aria-disabled")) return;
    loading = true;
    const { href } = link;
    const inLog = link === document.activeElement && link.closest(".log");
    const reply = await Requests.get(href);
    loading = false;
    if (!reply.ok) return Requests.showFailure();
    const { scrollTop } = document.querySelector(".log-scroll");
    const swap = { swapStyle: "outerHTML", settleDelay: 0 };
    const { scrollY } = window;
    htmx.swap("#replay", reply.text, swap, { select: "#replay" });
    scrollTo(0, scrollY); // A browser may try to follow the old board as it is replaced.
    history.replaceState(null, "", href);
    // A change of theme or language comes back to this step.
    document.querySelector(".site-footer [name=next]").value = location.pathname + location.search;
    document.querySelector(".log-scroll").scrollTop = scrollTop;
    const line = showCurrentLine();
    if (inLog) line?.focus({ preventScroll: true });
    document.getElementById("announcer").textContent = document.querySelector(".told").textContent;
  }

  function showCurrentLine() {
    const scroller = document.querySelector(".log-scroll");
    const line = scroller.querySelector("[aria-current]");
    const top = line ? line.getBoundingClientRect().top - scroller.getBoundingClientRect().top : -scroller.scrollTop;
    if (top < 0 || top > scroller.clientHeight - 50) scroller.scrollTop += top - scroller.clientHeight / 2;
    return line;
  }

  document.addEventListener("click", (event) => {
    const link = event.target.closest('a[href^="?at="]');
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(link instanceof SVGElement ? Object.assign(document.createElement("a"), { href: link.href.baseVal }) : link);
  });
  document.addEventListener("keydown", (event) => {
    if (!(event.key in KEYS) || event.altKey || event.target.matches("input, textarea, select, .spot:focus-visible")) return;
    event.preventDefault();
    go(document.getElementById(`step-${KEYS[event.key]}`));
  });
  document.addEventListener("DOMContentLoaded", showCurrentLine);
})();
