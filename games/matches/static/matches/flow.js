// Between a player's turns: shows which opponents are at the table, and goes on to the next match if they wish.
(() => {
  const NEXT_MATCH_DELAY_MS = 1500;
  const { here, waitingHere, autoNext } = document.currentScript.dataset;
  let present = [];
  let leaving;

  const element = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const nextLink = () => !("over" in Board.root.dataset) && document.getElementById("to-next");
  const opponentIsPlaying = () => document.querySelector(".player.active .at-table");

  function showPresent() {
    for (const mark of document.querySelectorAll(".at-table, .at-table-note")) mark.remove();
    for (const colour of present) {
      const mark = element("span", { className: "at-table", title: here, role: "img", ariaLabel: here });
      document.querySelector(`.player[data-colour="${colour}"] .who`)?.append(mark);
    }
    const name = opponentIsPlaying()?.parentNode.firstElementChild.textContent;
    if (name) Board.root.querySelector(".prompt").after(element("p", { className: "at-table-note", textContent: waitingHere.replace("%(name)s", () => name) }));
  }

  async function goOn() {
    const timer = leaving;
    await Live.poll(); // Without a socket, the count of waiting matches may still include this one.
    const isBusy = document.querySelector("#push-offer:not([hidden]), textarea:focus, input:focus, .chat-form input:not([type=hidden], :placeholder-shown)");
    const anotherWaits = !document.getElementById("waiting").hidden;
    if (leaving === timer && anotherWaits && nextLink() && !opponentIsPlaying() && !isBusy) nextLink().click();
  }

  function stay() {
    clearTimeout(leaving);
    leaving = null;
  }

  document.addEventListener("tessera:present", ({ detail }) => {
    if (String(present) === String(detail)) return;
    present = detail;
    showPresent();
  });
  document.addEventListener("board:drawn", showPresent);
  document.addEventListener("board:played", () => {
    stay();
    if (autoNext && nextLink()) leaving = setTimeout(goOn, NEXT_MATCH_DELAY_MS);
  });
  // Someone who has begun to do something else here stays.
  for (const name of ["pointerdown", "keydown"]) document.addEventListener(name, stay);
})();
