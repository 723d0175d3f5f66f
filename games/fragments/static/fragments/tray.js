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

  function fill() {
    const [status, pieces, buttons] = (Board.root.querySelector(".tray") ?? create()).children;
    const options = Choice.options();
    pieces.replaceChildren();
    buttons.replaceChildren();
    for (const piece of options.length > 1 ? options : []) {
      const option = button(pieces, `option-${piece}`, "", "option", () => Choice.set({ piece }));
      option.setAttribute("aria-label", Board.about(piece).name);
      option.setAttribute("aria-pressed", piece === Choice.piece);
      option.append(Board.icon(piece));
    }
    const offered = Choice.spot ? Choice.ready() : Choice.actions.filter(({ spot }) => !spot);
    offered.forEach((action, index) => {
      const main = !index && (Choice.spot || action.verb !== "pass");
      button(buttons, `play-${action.verb}`, verbs[action.verb].label, main ? "gold" : "", () => Play.send(action));
    });
    if (Choice.spot && !Choice.forced()) button(buttons, "cancel", texts.cancel, "", Choice.reset);
    const open = !Choice.target && Choice.from().find(({ target, piece }) => target || (piece && options.length > 1));
    const confirm = Choice.targets().length > 1 ? texts.confirmOrOther : texts.confirm;
    const words = Choice.previews[Choice.ready()[0]?.text]?.text ?? (open ? verbs[open.verb].next : Choice.spot ? confirm : "");
    if (status.textContent !== words) status.textContent = words;
  }

  document.addEventListener("board:choice", () => Board.keepFocus(fill));
})();
