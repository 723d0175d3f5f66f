// Taking a move back, and showing a player's secret on a shared device, without leaving the page.
document.getElementById("take-back-form").addEventListener("submit", (event) => {
  event.preventDefault();
  Play.submit(event.target.action, { seq: event.submitter.value });
});

document.addEventListener("click", async (event) => {
  const link = event.target.closest("#look");
  if (!link) return;
  event.preventDefault();
  const reply = await Requests.get(link.href);
  const board = new DOMParser().parseFromString(reply.text, "text/html").getElementById("match");
  if (!board) Requests.showFailure();
  else if (link.isConnected) Live.showBoard(board.outerHTML, { again: true });
});
