// The action that the player is putting together. The server lists the legal ones; this only narrows the list
// down: first a spot, then a second spot or a piece. Fires board:choice after each change.
const Choice = { actions: [], hand: [] };

(() => {
  const verbs = (Choice.verbs = JSON.parse(document.getElementById("verbs").textContent));
  const unique = (items) => [...new Set(items.filter(Boolean))];
  const family = (piece) => Board.about(piece).family ?? piece;
  const isEmpty = (at) => Board.about(Board.spots.get(at).piece).light;
  let suggested;

  Choice.texts = document.getElementById("act").dataset;
  Choice.from = (at = Choice.spot) => Choice.actions.filter(({ spot }) => spot && spot === at);
  Choice.targets = (at) => unique(Choice.from(at).map(({ target }) => target));
  Choice.options = (at) => unique(Choice.from(at).map(({ piece }) => piece));
  Choice.rotations = () => Choice.options().filter((piece) => family(piece) === family(Choice.piece));
  Choice.ready = () => Choice.from().filter(({ target, piece }) => target === Choice.target && (!piece || piece === Choice.piece));
  // The spot for a piece that has only one place to go.
  Choice.forced = () => Choice.actions.every(({ spot, piece }) => piece && spot === Choice.actions[0].spot) && Choice.actions[0]?.spot;

  // The piece that a spot shows first: the server's suggestion, or else the one that was chosen last.
  Choice.pieceFor = (at) => {
    const pieces = Choice.from(at).filter(({ piece }) => piece);
    const found = pieces.find(({ first, second }) => suggested[first] === second) ?? pieces.find(({ piece }) => piece === Choice.piece);
    return (found ?? pieces[0])?.piece;
  };

  // Resolves to nothing if the answer is lost, or comes after the position has changed.
  Choice.ask = async (url, query) => {
    const { seq } = Board.root.dataset;
    const reply = await Requests.get(url, { seq, ...query });
    return reply.ok && seq === Board.root.dataset.seq && JSON.parse(reply.text);
  };

  Choice.set = (change) => {
    Object.assign(Choice, change);
    const [action] = Choice.ready();
    const { previews } = Choice;
    if (action?.piece && Choice.rotations().length > 1 && !(action.start in previews)) {
      previews[action.start] = null;
      Choice.ask(Choice.texts.preview, { start: action.start }).then((found) => found && Object.assign(previews, found) && Choice.set({}));
    }
    document.dispatchEvent(new CustomEvent("board:choice"));
  };

  Choice.start = (spot, target) => Choice.set({ spot, target, piece: Choice.pieceFor(spot) ?? Choice.piece });
  Choice.reset = () => Choice.start(Choice.forced() || null);
  Choice.rotate = () => Choice.set({ piece: Choice.rotations().at(Choice.rotations().indexOf(Choice.piece) - 1) });

  function expand([verb, firsts, seconds]) {
    const [one, two] = verbs[verb].words;
    return firsts.split(" ").flatMap((first) =>
      seconds.split(" ").map((second) => {
        const action = { verb, first, second, words: `${first} ${second}`.trim(), start: `${verb} ${first}` };
        action.text = `${verb} ${action.words}`.trim();
        if (first) action.spot = one + first;
        if (two?.startsWith("#")) action.piece = two.slice(1) + second;
        else if (second) action.target = two + second;
        return action;
      }),
    );
  }

  document.addEventListener("board:drawn", ({ detail: before }) => {
    const { choices, seq } = Board.root.dataset;
    const given = JSON.parse(choices ?? "{}");
    const order = Object.keys(verbs);
    const groups = (given.offers ?? []).sort(([a], [b]) => order.indexOf(a) - order.indexOf(b)).map(expand);
    suggested = given.suggested;
    Choice.actions = groups.flat();
    Choice.effects = given.effects;
    // The pieces that the player holds, as opposed to one that turns where it lies.
    Choice.hand = unique(Choice.actions.filter(({ piece, spot }) => piece && isEmpty(spot)).map(({ piece }) => piece));
    // A half-made choice outlives a change that leaves the position as it was, such as an offer to cancel.
    if (choices && seq === before.root?.dataset.seq) return Choice.set({});
    Object.assign(Choice, { piece: null, previews: {}, sent: null });
    Choice.reset();
    const spot = Board.spots.get(Board.cursor).lit ? null : Choice.actions.find((action) => action.spot)?.spot;
    if (spot) Board.point(spot);
  });
})();
