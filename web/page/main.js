// Starts the page, and shows each reply. The scripts know no game: all their words and pictures are the solver's.

import { revealPlay, showPicture, wireBoard } from "./board.js";
import { chooseGame, greetBoard, takeExample } from "./boards.js";
import { button, byId, create, enable, notify, onPill, onPress, showPills, write } from "./dom.js";
import { boardText, showOrigin, showText, wireEditor } from "./editor.js";
import { showFields, wireFields } from "./fields.js";
import { NO_FINDINGS, showFindings } from "./findings.js";
import { wireIntake } from "./intake.js";
import { openLink } from "./link.js";
import { showPanel, wirePanel } from "./panel.js";
import { savePicture, updateAddress, wireSharing } from "./share.js";
import { changePlay, listeners, presentGame, solver, state, stop } from "./state.js";

/** Whether the user has brought a board whose answer is yet to be shown. */
let hasNewBoard = false;
/** The address stays clean until the user has done something. */
let isUntouched = true;

/** @param {Game[]} games */
function begin(games) {
  // Each new worker sends the games again.
  solver.onCatalog = () => {};
  state.games = games;
  wireControls();
  if (!location.hash || !openLink(location.href)) {
    takeExample(games[0], 0);
  }
}

function wireControls() {
  wireBoard();
  wireEditor();
  wireFields();
  wireIntake();
  wirePanel();
  wireSharing();
  onPill("games", (name) => chooseGame(name, boardText()));
  onPress("stop", stop);
  addEventListener("hashchange", () => location.hash && openLink(location.href));
  for (const type of ["pointerdown", "keydown", "drop"]) {
    addEventListener(type, () => notify(null), { capture: true });
  }
}

/** Shows what is known before the solver has answered. */
function showGame() {
  const game = presentGame();
  const pills = state.games.map(({ name, title, about }) => ({ value: name, label: title, title: about }));
  showPills("games", pills, game.name);
  write("about", game.about);
  write("progress", "Solving…");
  document.title = `${game.title} · Outplay`;
  showFields();
}

/** @param {Reply} reply */
function hear({ findings, notice, saved }) {
  hasNewBoard = greetBoard(findings) || hasNewBoard;
  if (notice) {
    notify(notice);
  }
  if (saved) {
    savePicture(saved);
  }
}

/** @param {Edited} edited */
function hearEdit({ edit, rewritten }) {
  if (rewritten) {
    showText(rewritten.preview);
  }
  if (edit.notice) {
    notify(edit.notice);
  }
}

/** @param {import("./solver.js").Ending} ending */
function showEnding(ending) {
  // The words above the board change in length, and it must not move from under the user's finger.
  const board = byId("board");
  const topBefore = board.getBoundingClientRect().top;
  const focused = document.activeElement;
  if ("reply" in ending) {
    showReply(ending.reply);
  } else {
    showInterruption("crash" in ending ? ending.crash : null);
  }
  showFields();
  showOrigin();
  keepTheFocus(focused);
  if (hasNewBoard && board.offsetParent) {
    byId("verdict").scrollIntoView({ block: "nearest" });
  } else if (byId("card").contains(document.activeElement) && board.offsetParent) {
    scrollBy(0, board.getBoundingClientRect().top - topBefore);
  }
  revealPlay();
  if (!isUntouched) {
    updateAddress();
  }
  hasNewBoard = false;
  isUntouched = false;
}

/**
 * A control that has done its job may be gone, and the keyboard must go on from somewhere near.
 * @param {Element | null} focused
 */
function keepTheFocus(focused) {
  const isGone = focused instanceof HTMLElement && focused !== document.body && !focused.offsetParent;
  if (isGone) {
    (byId("trouble").querySelector("button") ?? byId("headline")).focus({ preventScroll: true });
  }
}

/** @param {Reply} reply */
function showReply(reply) {
  const isEmpty = state.bytes.length === 0;
  const headline = isEmpty ? "Paste a board, drop a file, or take an example." : "This board has no answer yet.";
  showAnswer(reply, headline);
  showFindings(isEmpty ? NO_FINDINGS : reply.findings);
}

/** @param {string | null} crash Its cause, unless the user has stopped the run. */
function showInterruption(crash) {
  showAnswer(null, crash ? "The solver has failed." : "Stopped before there was an answer.");
  showFindings(NO_FINDINGS);
  const advice = crash
    ? `The browser may have refused it more memory (${crash}).`
    : "Change the board or its options, or solve it again and wait.";
  const again = button("Solve again", () => changePlay({}));
  byId("trouble").append(create("div", { className: "advice" }, create("p", {}, advice), again));
}

/**
 * @param {Reply | null} reply
 * @param {string} headline What is said where there is no verdict.
 */
function showAnswer(reply, headline) {
  const verdict = reply?.verdict;
  write("headline", verdict?.headline ?? headline);
  // A question has no reason, so the rules take its place.
  write("reason", verdict?.isHidden ? verdict.rules : verdict?.reason);
  write("rules", verdict && !verdict.isHidden ? `The rules: ${verdict.rules}` : "");
  write("line", verdict?.line && `Best line: ${verdict.line}`);
  showPicture(reply?.picture ?? null);
  showPanel(reply);
  enable("save-svg", Boolean(verdict));
  enable("save-png", Boolean(verdict));
}

/** @param {string} cause */
function showFailure(cause) {
  document.body.dataset.state = "idle";
  write("headline", "This browser cannot run the solver.");
  write("reason", `It needs WebAssembly with SIMD, and a browser from 2024 or later. ${cause}`);
}

listeners.onRequest = showGame;
listeners.onReply = hear;
listeners.onEdit = hearEdit;
listeners.onIdle = showEnding;
solver.onCatalog = begin;
solver.onPreview = showText;
solver.onProgress = (words) => write("progress", words);
solver.onFailure = showFailure;
solver.start();
