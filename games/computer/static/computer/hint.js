// Asks for a hint and passes it to the board. A live update may replace the button meanwhile, so it is looked up again.
(() => {
  const form = document.getElementById("hint-form");
  const chosen = () => String([Choice.spot, Choice.target, Choice.piece]);
  let asking = false;
  let hinted;

  const removeMarks = () => Board.svg.querySelector(".concerned")?.remove();

  document.addEventListener("board:drawn", removeMarks);
  // Its words and marks are about the action that it has set up.
  document.addEventListener("board:choice", () => {
    if (chosen() === hinted) return;
    document.getElementById("hint-text")?.replaceChildren();
    removeMarks();
  });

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
    const { "tessera:suggest": suggestion } = JSON.parse(reply.headers.get("HX-Trigger") ?? "{}");
    if (suggestion) htmx.trigger(form, "tessera:suggest", suggestion);
    hinted = chosen();
    removeMarks();
    Board.svg.insertAdjacentHTML("beforeend", suggestion?.marks ?? "");
    text.textContent = reply.message;
  });
})();
