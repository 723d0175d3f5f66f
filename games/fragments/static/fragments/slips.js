// The one guard against slips: it decides whether a tap, click, key or drag was meant for what it reached.
const Slips = {};

(() => {
  const REPEAT_MS = 500; // The longest gap in a double tap.
  const READING_MS = 400; // Nobody reads a new button and chooses it sooner.
  const FINGER_PX = 48;
  const BUTTONS = ":is(#match, #rematch, #push-offer) .button:not(.option)";
  let lastPress, lastSubject, hasMovedFocus;
  let changedAt = -Infinity;
  let surprisedAt = -Infinity;

  const isFar = (from, to) => Math.hypot(to.clientX - from.clientX, to.clientY - from.clientY) >= FINGER_PX;
  const subject = (target) => String([Board.root?.dataset.seq, Boolean(Board.playing), target.closest(BUTTONS)?.textContent]);
  const isTooSoon = (event) => event.timeStamp - surprisedAt < READING_MS;

  // The last press again, on something that has taken the place of what that one was for.
  // The time counts from the change, since a slow reply is what makes people press again.
  function isRepeat(event) {
    const isSame = lastPress?.type === event.type && (event.key || !isFar(lastPress, event));
    return isSame && subject(event.target) !== lastSubject && event.timeStamp - changedAt < REPEAT_MS;
  }

  function check(event) {
    const button = event.target.closest(BUTTONS);
    const isGuarded = button || event.target.closest(".board");
    if (isGuarded && (event.repeat || isRepeat(event) || (button && isTooSoon(event)))) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else {
      [lastPress, lastSubject, changedAt] = [event, subject(event.target), performance.now()];
      if (button) hasMovedFocus = false;
    }
  }

  // Whether a press on a spot may play at once. If not, it only chooses, and the player confirms.
  // After a button or a new position, the keyboard is on a spot that the player did not pick.
  Slips.isSure = (event) => (event.key ? hasMovedFocus : !isTooSoon(event));
  Slips.isSureDrag = isFar;
  // To be called when the controls change at a moment that the player did not choose.
  Slips.surprise = () => (changedAt = surprisedAt = performance.now());

  // A click without `detail` comes from a key, which has been checked, or from a screen reader.
  addEventListener("click", (event) => event.detail && check(event), true);
  addEventListener("keydown", (event) => {
    if (event.key === "Enter" || event.key === " ") check(event);
    else if (/^(Tab|Arrow.+|n)$/i.test(event.key)) [lastPress, hasMovedFocus] = [null, true];
  }, true);
  addEventListener("pointermove", (event) => lastPress && isFar(lastPress, event) && (lastPress = null));
  document.addEventListener("htmx:afterSwap", () => (changedAt = performance.now()));
  document.addEventListener("board:drawn", ({ detail: before }) => {
    if (before.root?.dataset.seq !== Board.root.dataset.seq) hasMovedFocus = false;
    const isReply = before.root?.hasAttribute("aria-busy");
    if (!isReply) Slips.surprise();
  });
})();
