// On a phone the list of costly moves is far below the board, where the better move is drawn.
document.addEventListener("click", ({ target }) => {
  if (target.closest(".decisions a")) document.querySelector(".stage").scrollIntoView({ block: "nearest" });
});
