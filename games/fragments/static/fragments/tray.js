// The choice's controls in the turn's card: what to do next, the pieces to pick from, and the buttons.
(() => {
  const { texts, verbs } = Choice;
  const add = (parent, tag, properties) => parent.appendChild(Object.assign(document.createElement(tag), properties));
  const button = (row, id, textContent, kind, onclick) => add(row, "button", { id, textContent, onclick, type: "button", className: `button ${kind}` });

  function create() {
    const tray = Object.assign(document.createElement("div"), { className: "tray", hidden: !Choice.actions.length });
    add(tray, "p", {}).setAttribute("role", "status");
    add(tray, "div", { className: "options" });
    add(tray, "div", { className: "choices" });
    Board.root.querySelector(".prompt").after(tray);
    return tray;
  }

  // A button that is replaced while it is pressed loses its click, so a row stays while its choices do.
  function refill(row, choices, addButtons) {
    if (row.dataset.for === String(choices)) return;
    row.dataset.for = choices;
    row.replaceChildren();
    addButtons();
  }

  function fill() {
    const [status, pieces, buttons] = (Board.root.querySelector(".tray") ?? create()).children;
    const options = Choice.options();
    refill(pieces, options, () => {
      for (const piece of options.length > 1 ? options : []) {
        const option = button(pieces, `option-${piece}`, "", "option", () => Choice.set({ piece }));
        option.setAttribute("aria-label", Board.about(piece).name);
        option.append(Board.icon(piece));
      }
    });
    for (const option of pieces.children) option.setAttribute("aria-pressed", option.id === `option-${Choice.piece}`);
    const offered = Choice.spot ? Choice.ready() : Choice.actions.filter(({ spot }) => !spot);
    refill(buttons, [Choice.spot, ...offered.map(({ text }) => text)], () => {
      offered.forEach((action, index) => {
        const main = !index && (Choice.spot || action.verb !== "pass");
        button(buttons, `play-${action.verb}`, verbs[action.verb].label, main ? "gold" : "", () => Play.send(action));
      });
      if (Choice.spot && !Choice.forced()) button(buttons, "cancel", texts.cancel, "", Choice.reset);
    });
    const open = !Choice.target && Choice.from().find(({ target, piece }) => target || (piece && options.length > 1));
    const confirm = Choice.targets().length > 1 ? texts.confirmOrOther : texts.confirm;
    const words = Choice.previews[Choice.ready()[0]?.text]?.text ?? (open ? verbs[open.verb].next : Choice.spot ? confirm : "");
    if (status.textContent !== words) status.textContent = words;
  }

  document.addEventListener("board:choice", () => Board.keepFocus(fill));
  // From a chosen spot, Tab goes straight to the button that confirms. Shift+Tab then reaches the pieces.
  document.addEventListener("keydown", (event) => {
    const main = Choice.spot && Board.root.querySelector(".choices .gold");
    if (event.key !== "Tab" || event.shiftKey || !main || !event.target.matches(".spot")) return;
    event.preventDefault();
    main.focus();
  });
})();
