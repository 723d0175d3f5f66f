// Keeps the form's estimate up to date, and fills in the length, clock and rounds that fit the time.
(() => {
  const form = document.querySelector(".tournament-form");
  const advice = document.getElementById("advice");
  const SUGGESTED = ["goal", "clock", "rounds"];
  const ASKING = ["minutes", "field"];
  let followsSuggestions = Boolean(form.elements.minutes.value);

  form.addEventListener("input", ({ target: { name } }) => {
    if (SUGGESTED.includes(name)) followsSuggestions = false;
    if (ASKING.includes(name)) followsSuggestions = true;
    if (!advice.getAttribute("hx-params").split(",").includes(name)) return;
    form.elements.suggest.value = followsSuggestions ? "1" : "";
    htmx.trigger(advice, "ask");
  });

  advice.addEventListener("htmx:afterSwap", () => {
    const suggestion = advice.querySelector("[data-rounds]")?.dataset;
    if (!suggestion || !followsSuggestions) return;
    form.querySelector(`[name=goal][value="${suggestion.goal}"]:enabled`).checked = true;
    form.elements.clock.value = suggestion.clock;
    form.elements.rounds.value = suggestion.rounds;
    advice.dispatchEvent(new Event("input", { bubbles: true })); // So that terms.js follows.
  });

  // After Back, the browser puts the choices back without an event.
  addEventListener("pageshow", () => {
    form.elements.suggest.value = "";
    htmx.trigger(advice, "ask");
  });
})();
