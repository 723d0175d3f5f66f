// Makes the player's word for the dice in their own browser, and recognises it on later pages.
(() => {
  const KEY = "tessera-dice-words";
  const KEPT = 500;

  const newWord = () =>
    Array.from(crypto.getRandomValues(new Uint16Array(5)), (n) => n.toString(16).padStart(4, "0")).join("-");

  // Storage can be switched off. The word still counts; it is only not recognised later.
  function sentWords() {
    try {
      return (localStorage.getItem(KEY) || "").split(" ");
    } catch {
      return [];
    }
  }

  function remember(word) {
    try {
      localStorage.setItem(KEY, [word, ...sentWords()].slice(0, KEPT).join(" "));
    } catch {
      // As above.
    }
  }

  // A word that the server has seen could be planned for, so none is offered twice.
  function refresh() {
    const sent = sentWords();
    for (const input of document.querySelectorAll("input[data-dice-word]")) {
      if (!input.value || input.dataset.sent === input.value) input.value = newWord();
    }
    for (const note of document.querySelectorAll("[data-word-sent]")) {
      note.hidden = !sent.includes(note.dataset.wordSent);
    }
  }

  document.addEventListener(
    "submit",
    (event) => {
      const input = event.target.querySelector("input[data-dice-word]");
      if (!input) return;
      refresh();
      input.dataset.sent = input.value;
      remember(input.value.trim().toLowerCase());
    },
    true,
  );
  document.addEventListener("htmx:load", refresh);
  window.addEventListener("pageshow", refresh);
  refresh();
})();
