// Only the list of messages is ever replaced, so an update cannot disturb what is being typed.
(() => {
  const POLL_MS = 60000;
  const panel = document.getElementById("chat");
  if (!panel.dataset.refresh) return;
  const [scroller, form, error, announcer, jump] = ["scroll", "form", "error", "news", "jump"].map((part) => panel.querySelector(`.chat-${part}`));
  // There is none where only set phrases can be sent.
  const input = form.elements.text;
  const messageList = () => scroller.querySelector(".chat-messages");
  let inView = false;
  let fetching = false;
  let refreshAgain = false;
  let sending = false;
  // What the box held when Send was last pressed.
  let submitted = "";
  // Part of the `once` key, so a retry after a lost reply is posted once, but the same text typed twice is posted twice.
  let sent = 0;
  // The folded message that was last opened.
  let unfold = "";

  // The list is laid out from the bottom, so 0 is the latest message.
  const isReading = () => inView && !document.hidden && scroller.scrollTop > -24;

  function show(html) {
    const fresh = new DOMParser().parseFromString(html, "text/html").querySelector(".chat-messages");
    if (!fresh) return;
    fresh.querySelector("noscript")?.remove();
    const arrived = [...fresh.querySelectorAll(".chat-message:not(.mine)")].filter(({ id }) => !document.getElementById(id));
    if (arrived.length) announcer.textContent = arrived.map((one) => `${one.querySelector("b").textContent}: ${one.querySelector(".chat-text").textContent}`).join(" ");
    const focused = scroller.contains(document.activeElement) && document.activeElement.id;
    const { scrollTop, scrollHeight } = scroller;
    messageList().replaceWith(fresh);
    scroller.scrollTop = scrollTop > -24 ? 0 : scrollTop - (scroller.scrollHeight - scrollHeight);
    if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
    form.hidden = "closed" in fresh.dataset && !input?.value;
  }

  async function refresh() {
    refreshAgain = fetching;
    if (fetching) return;
    fetching = true;
    const { version, last, unread } = messageList().dataset;
    const reply = await Requests.post(panel.dataset.refresh, { version, unfold, read: unread && isReading() ? last : "" });
    if (reply.status === 200) show(reply.text);
    fetching = false;
    if (refreshAgain) refresh();
    else if (reply.ok) updateUnread();
  }

  // New messages stay marked as new for a moment, then count as read if they are still visible.
  let readTimer;
  function updateUnread() {
    const { unread } = messageList().dataset;
    if (jump) {
      Object.assign(jump, { hidden: !unread || inView, ariaLabel: unread, title: unread ?? "" });
      jump.querySelector(".count").textContent = scroller.querySelectorAll(".unread").length;
    }
    clearTimeout(readTimer);
    if (unread && isReading()) readTimer = setTimeout(refresh, 1500);
  }

  async function post(fields) {
    sending = true;
    const reply = await Requests.post(form.action, { ...fields, once: `${form.elements.once.value}.${sent}` });
    sending = false;
    error.textContent = reply.status === 204 ? "" : reply.message || panel.dataset.failed;
    if (error.textContent) return false;
    sent++;
    scroller.scrollTop = 0;
    refresh();
    return true;
  }

  async function send() {
    const text = submitted;
    if (!(await post({ text }))) return;
    const rest = (words) => (words.startsWith(text) ? words.slice(text.length).trimStart() : words);
    [input.value, submitted] = [rest(input.value), rest(submitted)];
    Unsent.keep(input);
    if (submitted) send();
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (input) submitted = input.value;
    if (sending) return;
    if (input) send();
    else post({ phrase: event.submitter.value });
  });

  scroller.addEventListener("toggle", ({ target }) => {
    unfold = target.dataset.message;
    refresh();
  }, true);

  // The header is the one place where it covers neither the board nor a button.
  if (jump) document.querySelector(".site-account").prepend(jump);
  new IntersectionObserver((entries) => {
    inView = entries.at(-1).intersectionRatio >= 0.6;
    updateUnread();
  }, { threshold: 0.6 }).observe(scroller);
  scroller.addEventListener("scroll", updateUnread, { passive: true });
  document.body.addEventListener("tessera:chat", refresh);
  document.body.addEventListener("tessera:reconnect", refresh);
  document.addEventListener("visibilitychange", () => document.hidden || refresh());
  setInterval(() => document.hidden || refresh(), POLL_MS);
})();
