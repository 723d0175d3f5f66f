// On a phone the list of costly moves is far below the board, where the better move is drawn and explained.
document.addEventListener("click", ({ target }) => target.closest(".decisions a") && scrollTo(0, 0));
