// Steps through a replay without reloading. Every step is a plain link, so it also works without this.
(() => {
  const KEYS = { ArrowLeft: "back", ArrowRight: "forward", Home: "first", End: "last" };
  let wanted, release;
  let released = Promise.resolve();

  // A step counts from where the player has asked to be, which on a slow link is ahead of the board.
  function destination(link) {
    const at = Number(new URLSearchParams(wanted).get("at") ?? Board.root.dataset.seq);
    const stops = JSON.parse(Board.root.dataset.stops);
    if (link.id === "step-back") return `?at=${stops.findLast((stop) => stop < at) ?? at}`;
    if (link.id === "step-forward") return `?at=${stops.find((stop) => stop > at) ?? at}`;
    return link.getAttribute("href");
  }

  async function go(link) {
    const isLoading = Boolean(wanted);
    if (!isLoading && link.getAttribute("aria-disabled")) return;
    wanted = destination(link);
    if (isLoading) return;
    for (let shown; shown !== wanted; ) {
      const reply = await Requests.get((shown = wanted));
      for (let press; press !== released; ) await (press = released);
      if (reply.ok) show(reply.text, shown);
      else if (shown === wanted) Requests.showFailure();
    }
    wanted = undefined;
  }

  function show(html, address) {
    const inLog = document.activeElement.closest(".log");
    const { scrollTop } = document.querySelector(".log-scroll");
    const swap = { swapStyle: "outerHTML", settleDelay: 0 };
    const { scrollY } = window;
    htmx.swap("#replay", html, swap, { select: "#replay" });
    scrollTo(0, scrollY); // A browser may try to follow the old board as it is replaced.
    history.replaceState(null, "", address);
    // A change of theme or language comes back to this step.
    document.querySelector(".site-footer [name=next]").value = location.pathname + location.search;
    document.querySelector(".log-scroll").scrollTop = scrollTop;
    Board.reveal([...Board.root.querySelectorAll(".told [data-place]")].flatMap(Board.placesOf));
    const line = showCurrentLine();
    if (inLog) line?.focus({ preventScroll: true });
    document.getElementById("announcer").textContent = document.querySelector(".told").textContent;
  }

  function showCurrentLine() {
    const scroller = document.querySelector(".log-scroll");
    const lines = [...scroller.querySelectorAll("[aria-current]")];
    const [line] = lines;
    const top = line ? line.getBoundingClientRect().top - scroller.getBoundingClientRect().top : -scroller.scrollTop;
    const height = line ? lines.at(-1).getBoundingClientRect().bottom - line.getBoundingClientRect().top : 0;
    const room = Math.max(0, scroller.clientHeight - height);
    if (top < 0 || top > room) scroller.scrollTop += top - room / 2;
    return line;
  }

  document.addEventListener("click", (event) => {
    const link = event.target.closest('a[href^="?at="]');
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(link);
  });
  document.addEventListener("keydown", (event) => {
    if (!(event.key in KEYS) || event.altKey || event.target.matches("input, textarea, select, .spot:focus-visible")) return;
    event.preventDefault();
    go(document.getElementById(`step-${KEYS[event.key]}`));
  });
  // A link that is replaced while it is pressed loses its click, so the next board waits for that.
  document.addEventListener("pointerdown", ({ target, button }) => {
    release?.();
    if (!button && target.closest(".steps a")) released = new Promise((resolve) => (release = resolve));
  });
  // The timer takes this press's `release`, since the next press can come before it fires.
  for (const name of ["pointerup", "pointercancel"]) document.addEventListener(name, () => release && setTimeout(release));
  document.addEventListener("DOMContentLoaded", showCurrentLine);
})();
