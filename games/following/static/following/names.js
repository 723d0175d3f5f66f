// Suggests players' names in any field that has list="names".
(() => {
  const DELAY_MS = 150;
  const list = document.getElementById("names");
  let timer;

  document.addEventListener("input", ({ target }) => {
    if (target.list !== list) return;
    clearTimeout(timer);
    timer = setTimeout(async () => {
      const typed = target.value;
      const reply = await Requests.get(list.dataset.url, { q: typed });
      if (reply.ok && typed === target.value) list.replaceChildren(...JSON.parse(reply.text).names.map((name) => new Option("", name)));
    }, DELAY_MS);
  });
})();
