// Follows the links between the positions in the page's data. Every move, value and mistake is in there.

const element = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));
const { players, texts, values, positions } = JSON.parse(element("data").textContent);
const isPuzzle = players.length === 1;

// Each has a move, the position that it was made in, and its maker.
let plies = [];
let isHinting = false;

// The data, whose layout is that of `PositionData` and `MoveData`.

// `lead` is that of the player to move, in points so far.
function readPosition(index, lead) {
  const [picture, value, best, moves] = positions[index];
  return {
    index,
    picture: texts[picture],
    value: readValue(value, lead),
    best,
    moves: moves.map((move) => readMove(move, lead)),
  };
}

// A score in the data is of the points to come. With the lead, it is that of the whole game.
function readValue(index, lead) {
  if (values[index].score === null) {
    return values[index];
  }
  const score = BigInt(values[index].score) + lead;
  if (score === 0n) {
    return { words: "draw", outcome: "draw", score };
  }
  const outcome = score > 0n ? "win" : "loss";
  return { words: `${outcome} by ${score > 0n ? score : -score}`, outcome, score };
}

function readMove([label, picture, to, value, gain, again, mistake], lead) {
  return {
    label: texts[label],
    picture: picture === null ? null : texts[picture],
    to,
    value: readValue(value, lead),
    gain: BigInt(texts[gain]),
    again,
    mistake,
  };
}

// Where play is.

// The present position, or null if play has left the page.
function present() {
  const index = plies.length === 0 ? 0 : plies.at(-1).move.to;
  return index === null ? null : readPosition(index, leadOf(turn()));
}

function turn() {
  const last = plies.at(-1);
  if (!last) {
    return 0;
  }
  return last.move.again ? last.player : 1 - last.player;
}

function isPerson(player) {
  const side = element("side").value;
  return side === "both" || Number(side) === player;
}

/** @returns {bigint} */
function pointsOf(player) {
  const own = plies.filter((ply) => ply.player === player);
  return own.reduce((sum, ply) => sum + ply.move.gain, 0n);
}

/** @returns {bigint} */
function leadOf(player) {
  return pointsOf(player) - pointsOf(1 - player);
}

// What a person can do.

function addPly(position, move) {
  plies.push({ position, move, player: turn() });
}

// It stops at a position that comes again, since from there it could keep the turn for ever.
function letTheSolverMove() {
  const seen = new Set();
  for (let position = present(); position && !isPerson(turn()); position = present()) {
    if (position.best === null || seen.has(position.index)) {
      break;
    }
    seen.add(position.index);
    addPly(position, position.moves[position.best]);
  }
  isHinting = false;
  render();
}

function choose(position, move) {
  addPly(position, move);
  letTheSolverMove();
  // The button that had the focus is gone.
  (element("moves").querySelector("button") ?? element("undo")).focus({ preventScroll: true });
}

function lastOwnPly() {
  return plies.findLastIndex((ply) => isPerson(ply.player));
}

function undo() {
  if (lastOwnPly() >= 0) {
    plies.length = lastOwnPly();
    letTheSolverMove();
  }
}

function restart() {
  plies = [];
  letTheSolverMove();
}

function hint() {
  isHinting = true;
  render();
}

// Words.

function capital(words) {
  return words[0].toUpperCase() + words.slice(1);
}

function isYou(player) {
  return isPerson(player) && element("side").value !== "both";
}

function nameOf(player) {
  return isYou(player) ? "You" : capital(players[player]);
}

function tell({ move, player }) {
  const gain = move.gain === 0n ? "" : `, gaining ${move.gain}`;
  const again = move.again && !isPuzzle ? ", keeping the turn" : "";
  return `${nameOf(player)}: ${move.label}${gain}${again}.`;
}

function tellMistake({ position, move }) {
  return `${move.label} turned a ${position.value.words} into a ${move.value.words}.`;
}

function tellWinner(player, margin = "") {
  return `${nameOf(player)} ${isYou(player) ? "win" : "wins"}${margin}.`;
}

function tellEnding({ outcome, score }) {
  if (score !== null) {
    return tellLastMargin(BigInt(score) - leadOf(turn())) + tellFinalScore(score);
  }
  if (isPuzzle) {
    return outcome === "win" ? "Solved." : "A dead end.";
  }
  if (outcome === "draw") {
    return "The game is a draw.";
  }
  return tellWinner(outcome === "win" ? turn() : 1 - turn());
}

// `margin` is that of the player to move.
function tellLastMargin(margin) {
  if (margin === 0n) {
    return "";
  }
  const isMovers = margin > 0n || isPuzzle;
  const player = isMovers ? turn() : 1 - turn();
  const gains = isYou(player) ? "you gain" : `${players[player]} gains`;
  return `At the end, ${gains} ${isMovers ? margin : -margin}. `;
}

// `lead` is that of the player to move.
function tellFinalScore(lead) {
  if (isPuzzle) {
    return `The total is ${lead}.`;
  }
  if (lead === 0n) {
    return "The game is a draw.";
  }
  return lead > 0n ? tellWinner(turn(), ` by ${lead}`) : tellWinner(1 - turn(), ` by ${-lead}`);
}

function status(position) {
  if (!position) {
    const { move, player } = plies.at(-1);
    const maker = isYou(player) ? "you" : players[player];
    return `Play has left the positions that this page holds. The last move is a ${move.value.words} for ${maker}.`;
  }
  if (position.best === null) {
    return tellEnding(position.value);
  }
  if (!isPerson(turn())) {
    return `${nameOf(turn())} can keep the turn for ever: the game is a draw.`;
  }
  const prompt = isYou(turn()) ? "Your move" : `${nameOf(turn())} to move`;
  return element("values").checked ? `${prompt}: a ${position.value.words}.` : `${prompt}.`;
}

function review() {
  const index = plies.findIndex((ply) => ply.move.mistake);
  if (index < 0) {
    return plies.length > 0 ? "No move was a mistake." : "";
  }
  return `The first mistake was at ply ${index + 1}: ${tellMistake(plies[index])}`;
}

function advice(position, canMove) {
  if (!canMove) {
    return review();
  }
  const best = position.moves[position.best];
  return isHinting ? `Hint: ${best.label} is a ${best.value.words}.` : "";
}

// The page. Users' words go in as text, never as markup.

function create(tag, text) {
  const created = document.createElement(tag);
  created.textContent = text;
  return created;
}

function moveButton(position, move, index) {
  const button = create("button", "");
  button.append(move.picture === null ? move.label : create("pre", move.picture));
  if (element("values").checked) {
    button.append(create("small", move.value.words));
    // With scores, the colour tells the best moves from those that give points away.
    const isScored = move.value.score !== null;
    button.className = isScored ? (move.mistake ? "loss" : "win") : move.value.outcome;
  }
  button.classList.toggle("hinted", isHinting && index === position.best);
  button.onclick = () => choose(position, move);
  return button;
}

function historyItem(ply, showsMistakes) {
  const isMarked = showsMistakes && ply.move.mistake;
  const item = create("li", isMarked ? `${tell(ply)} A mistake: ${tellMistake(ply)}` : tell(ply));
  item.classList.toggle("mistake", Boolean(isMarked));
  return item;
}

function render() {
  const position = present();
  const canMove = position !== null && position.best !== null && isPerson(turn());
  const showsMistakes = element("values").checked || !canMove;
  const isScored = values[0].score !== null;
  const points = players.map((_, player) => `${nameOf(player)}: ${pointsOf(player)}`);
  const replies = plies.slice(lastOwnPly() + 1);

  element("board").textContent = position?.picture ?? "…";
  element("points").textContent = isScored ? points.join(" · ") : "";
  element("news").textContent = replies.map(tell).join(" ");
  element("status").textContent = status(position);
  element("advice").textContent = advice(position, canMove);
  const buttons = canMove ? position.moves.map((move, index) => moveButton(position, move, index)) : [];
  element("moves").replaceChildren(...buttons);
  element("history").replaceChildren(...plies.map((ply) => historyItem(ply, showsMistakes)));
  element("undo").ariaDisabled = String(lastOwnPly() < 0);
  element("hint").ariaDisabled = String(!canMove);
}

element("sides").hidden = isPuzzle;
element("undo").onclick = undo;
element("hint").onclick = hint;
element("restart").onclick = restart;
element("side").onchange = letTheSolverMove;
element("values").onchange = render;
restart();
