// The board's text: typing in it, and showing one that has come otherwise.

import { beginBoard, encode, takeBoard, takeExample } from "./boards.js";
import { byId, byIdAs, create, enable, onPress, write } from "./dom.js";
import { followScrolling, numberLines, textField } from "./lines.js";
import { bringBack, presentGame, replaceBoard, startOver, state } from "./state.js";

const examplesMenu = byIdAs("examples", HTMLSelectElement);

/**
 * The last input that came from the field, which therefore needs no preview.
 * @type {Bytes | null}
 */
let typedBytes = null;
/** What the page itself has last put in the field. The browser cannot undo that. */
let givenText = "";
/** The changes in the field that the state has yet to take. */
let changesAhead = 0;
let isReplacingAll = false;

export function boardText() {
  return textField.readOnly ? "" : textField.value;
}

export function wireEditor() {
  textField.onbeforeinput = beforeTyping;
  textField.oninput = onTyped;
  textField.onkeydown = onTextKey;
  textField.onscroll = followScrolling;

  examplesMenu.onchange = () => takeExample(presentGame(), Number(examplesMenu.value));
  onPress("bring-back", bringBack);
  onPress("clear", () => {
    takeBoard(new Uint8Array());
    textField.focus();
  });
  byId("to-text").onclick = (event) => {
    event.preventDefault();
    textField.focus();
    textField.select();
  };
}

/** @param {KeyboardEvent} event */
function onTextKey(event) {
  if (event.key === "z" && (event.ctrlKey || event.metaKey) && !event.shiftKey) {
    undoPastGivenText(event);
  }
}

/** @param {InputEvent} event */
function beforeTyping(event) {
  const { value, selectionStart, selectionEnd } = textField;
  isReplacingAll = event.inputType.startsWith("insert") && selectionEnd - selectionStart === value.length;
  if (event.inputType === "historyUndo") {
    undoPastGivenText(event);
  }
}

/**
 * The browser's older steps are of another text, and would garble this one.
 * @param {Event} event
 */
function undoPastGivenText(event) {
  if (textField.value === givenText) {
    event.preventDefault();
    // With no board to bring back, it would only drop the moves.
    if (state.earlier.length > 0) {
      bringBack();
    }
  }
}

function onTyped() {
  const bytes = encode(textField.value);
  const isAnotherBoard = isReplacingAll || bytes.length === 0;
  changesAhead += 1;
  numberLines();
  startOver(() => {
    changesAhead -= 1;
    if (isAnotherBoard) {
      beginBoard(bytes, "");
    } else if (state.bytes === typedBytes) {
      state.bytes = bytes;
    } else {
      replaceBoard(bytes, state.setup);
    }
    typedBytes = bytes;
  });
}

/** @param {Preview} preview */
export function showText({ text, isWhole }) {
  if (state.bytes !== typedBytes && changesAhead === 0) {
    typedBytes = null;
    textField.value = text;
    givenText = textField.value;
    textField.readOnly = !isWhole;
    numberLines();
  }
}

/** Says where the text is from, and offers the game's examples. */
export function showOrigin() {
  const { fileName } = state.setup;
  const cut = textField.readOnly && textField.value ? "The text is too long to type in: this is its start." : "";
  write("origin", `${fileName && `From ${fileName}.`} ${cut}`.trim());
  enable("bring-back", state.earlier.length > 0);

  const { name, examples } = presentGame();
  if (examplesMenu.dataset.game !== name) {
    examplesMenu.dataset.game = name;
    const options = examples.map(({ title }, index) => create("option", { value: String(index) }, `Example: ${title}`));
    examplesMenu.replaceChildren(create("option", { value: "", hidden: true }, "Take an example"), ...options);
  }
  const shown = examples.findIndex(({ text }) => text === textField.value);
  examplesMenu.value = shown < 0 ? "" : String(shown);
}
