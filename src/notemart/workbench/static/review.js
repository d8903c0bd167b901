// The Review screen's keys.
"use strict";

/** Goes to the element after or before the one in focus, and round at the ends. */
function jump(selector, step, name, block) {
  const targets = [...desk.querySelectorAll(selector)];
  if (!targets.length) return tell(`This chart has no ${name.toLowerCase()}.`);
  const here = document.activeElement;
  const side = step > 0 ? Node.DOCUMENT_POSITION_FOLLOWING : Node.DOCUMENT_POSITION_PRECEDING;
  const ahead = targets.filter((target) => here.compareDocumentPosition(target) & side && !target.contains(here));
  const target = (ahead.length ? ahead : targets).at(step > 0 ? 0 : -1);
  desk.classList.remove("as-stored");
  target.focus({ preventScroll: true });
  target.scrollIntoView({ block });
  tell(`${name} ${targets.indexOf(target) + 1} of ${targets.length}`);
}

const actions = {
  verdict(button) {
    if (isTooSoon(button)) return;
    showChart(desk.dataset.verdict, [...new FormData(button.form), ["value", button.value]], "The verdict was NOT saved.");
  },
  undo: () => showChart(desk.dataset.undo, [], "Nothing was taken back."),
  comment: () => document.getElementById("comment")?.focus(),
  nextHighlight: () => jump("mark", 1, "Highlight", "center"),
  previousHighlight: () => jump("mark", -1, "Highlight", "center"),
  nextNote: () => jump(".note", 1, "Note", "start"),
  previousNote: () => jump(".note", -1, "Note", "start"),
  stored: () => desk.classList.toggle("as-stored"),
  help: () => help.showModal(),
};
// These keys need no button, and may be held down.
const MOVES = { j: "nextHighlight", k: "previousHighlight", ".": "nextNote", ",": "previousNote", c: "comment" };

desk.addEventListener("click", (event) => {
  const button = event.target.closest("[data-action]");
  const isDoubleClick = event.detail > 1 && button?.dataset.action === "verdict";
  if (button && !isDoubleClick) actions[button.dataset.action](button);
});

document.addEventListener("keydown", (event) => {
  if (help.open || event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  if (event.target.id === "comment") {
    if (event.key === "Escape" || (event.key === "Enter" && !event.shiftKey)) {
      event.preventDefault();
      document.getElementById("chart").focus({ preventScroll: true });
    }
    return;
  }
  const key = event.key.toLowerCase();
  const button = [...desk.querySelectorAll("[data-key]")].find((candidate) => candidate.dataset.key === key);
  if (!MOVES[key] && !button) return;
  event.preventDefault();
  if (MOVES[key]) actions[MOVES[key]]();
  else if (!event.repeat) button.click();
});

showChart(desk.dataset.next, [], "No chart can be shown.");
