"use strict";
const steps = document.querySelectorAll("section"), last = steps.length - 1;
const byId = id => document.getElementById(id);
const targets = { first: () => 0, back: () => shown - 1, next: () => shown + 1, last: () => last };
const keys = { Home: "first", ArrowLeft: "back", ArrowRight: "next", End: "last" };
let shown = 0;

function show(wanted) {
  steps[shown].hidden = true;
  shown = Math.max(0, Math.min(last, wanted));
  steps[shown].hidden = false;
  byId("slider").value = shown;
  byId("count").textContent = `${shown} / ${last}`;
  for (const id of ["first", "back"]) byId(id).ariaDisabled = shown === 0;
  for (const id of ["next", "last"]) byId(id).ariaDisabled = shown === last;
  // A figure that is wider than the screen scrolls to its first piece.
  const figure = steps[shown].querySelector("figure"), piece = figure.querySelector(".pieces > *");
  if (piece) figure.scrollLeft += piece.getBoundingClientRect().left - figure.clientWidth / 2;
}

for (const id in targets) byId(id).onclick = () => show(targets[id]());
byId("slider").max = last;
byId("slider").oninput = event => show(event.target.valueAsNumber);
document.onkeydown = event => {
  if (!keys[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  show(targets[keys[event.key]]());
};
show(0);
