// A form that sets up a match works without this. It hides the choices that do not apply, and keeps durations and dice up to date.
(() => {
  const form = document.querySelector("form[data-terms]");
  const lengths = JSON.parse(document.getElementById("lengths").textContent);
  const all = (selector) => [...form.querySelectorAll(selector)];
  const chosen = (name) => new FormData(form).get(name) ?? "";
  const filled = (selector) => all(selector).filter(({ value, disabled }) => value.trim() && !disabled).length;

  function show(part, applies) {
    const control = part.matches("fieldset") ? part : part.querySelector("input, select");
    part.hidden = !applies;
    if (control) control.disabled = !applies;
  }

  function showWhatApplies() {
    const game = chosen("game");
    const players = Number(chosen("players")) || Math.max(filled("[name=opponents]") + 1, filled(".seat-row select"), 2);
    for (const part of all("[data-game], [data-players]")) {
      show(part, (part.dataset.game ?? game) === game && players >= Number(part.dataset.players ?? 0));
    }
    for (const part of all("[data-only-players]")) show(part, players === Number(part.dataset.onlyPlayers));
    // A choice that has just been hidden gives way to the first of its kind: any colour, or the shortest match.
    for (const { name } of all(":checked:disabled[type=radio]")) all(`[name=${name}]:enabled`)[0].checked = true;
    showDurations(game, players);
    showWhyCasual();
    // A choice that Back or a draft has put back must not stay folded away.
    for (const changed of all(".folded :is(input:checked:not([checked], [value='']), option:checked:not([selected], [value='']))")) changed.closest(".folded").open = true;
  }

  function showDurations(game, players) {
    const texts = (goal, clock) => lengths[[game, players, goal, clock]] ?? ["", ""];
    const write = (input, text) => (input.closest("label").querySelector("small").textContent = text);
    for (const input of all("[name=goal]")) write(input, texts(input.value, chosen("clock"))[0]);
    for (const input of all("input[name=clock]")) write(input, texts(chosen("goal"), input.value)[1]);
  }

  function showWhyCasual() {
    const reasons = { bots: filled("[name=bots]"), no_clock: chosen("clock") === "none", house: chosen("goal") || chosen("own_dice") };
    const reason = Object.keys(reasons).find((name) => reasons[name]);
    for (const note of all("[data-casual]")) note.hidden = note.dataset.casual !== reason;
    for (const part of all("[data-if-rated]")) part.hidden = Boolean(reason);
  }

  function showFace(select) {
    const picture = document.getElementById("faces").content.querySelector(`[data-face="${select.value}"] svg`);
    select.previousElementSibling.replaceWith(picture.cloneNode(true));
    htmx.trigger(select.closest("fieldset"), "check");
  }

  form.addEventListener("input", ({ target }) => {
    showWhatApplies();
    if (target.matches(".own-die select")) showFace(target);
  });
  // After Back, the browser puts the choices back without an event.
  addEventListener("pageshow", () => {
    showWhatApplies();
    all(".own-die option:checked:not([selected])").forEach((option) => showFace(option.parentElement));
  });
  showWhatApplies();
})();
