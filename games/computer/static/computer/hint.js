// Asks for a hint and passes it to the board. A live update may replace the button meanwhile, so it is looked up again.
(() => {
  const form = document.getElementById("hint-form");
  const chosen = () => String([Choice.spot, Choice.target, Choice.piece]);
  let asking = false;
  let hinted;

  // Its words are about the action that it has set up.
  document.addEventListener("board:choice", () => chosen() === hinted || document.getElementById("hint-text")?.replaceChildren());

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (asking) return;
    asking = true;
    const { seq } = Board.root.dataset;
    document.getElementById("hint").classList.add("asking");
    const reply = await Requests.post(form.action);
    asking = false;
    const text = document.getElementById("hint-text");
    if (!text || seq !== Board.root.dataset.seq) return;
    document.getElementById("hint").classList.remove("asking");
    if (!reply.message) Requests.showFailure();
    for (const [name, detail] of Object.entries(JSON.parse(reply.headers.get("HX-Trigger") ?? "{}"))) htmx.trigger(form, name, detail);
    hinted = chosen();
    text.textContent = reply.message;
  });
})();
