// The Values screen's keys. One box takes all typing: a number, the first letters of a class, or a field's name.
"use strict";

const STARTS_A_NUMBER = /^[\d.,<>-]$/;
const STARTS_A_CLASS = /^\p{L}$/u;
let fields = null; // of the report on the desk
let entry = null; // the box
let mode = null; // "value" or "find" while the box is in use
let typedAhead = null; // the keys that come while the server checks a number

function refresh() {
  const changes = fields.all.filter((field) => field.isChanged).length;
  const accept = changes ? `Save with ${changes} change${changes > 1 ? "s" : ""}` : "Accept the report";
  document.getElementById("accept").textContent = accept;
  const hint = fields.current.classes.length ? "Type a class" : "Type a number";
  entry.placeholder = mode === "find" ? "Find a field" : hint;
  if (!mode) fields.current.row.focus({ preventScroll: true });
}

function startTyping(newMode, text = "") {
  mode = newMode;
  entry.value = text;
  entry.focus({ preventScroll: true });
  narrow();
}

function stopTyping() {
  mode = null;
  entry.value = "";
  entry.ariaInvalid = "false";
  desk.querySelectorAll(".unmatched, .likeliest").forEach((one) => one.classList.remove("unmatched", "likeliest"));
}

function matchingClasses() {
  return matching(entry.value, fields.current.classes, (button) => button.value);
}

/** Shows what the typed letters could mean. */
function narrow() {
  entry.ariaInvalid = "false";
  if (mode === "find") {
    const named = fields.named(entry.value);
    fields.all.forEach((field) => field.row.classList.toggle("unmatched", !named.includes(field)));
    if (entry.value && named.length) fields.select(named[0]);
  } else {
    const classes = matchingClasses();
    for (const button of fields.current.classes) {
      button.classList.toggle("unmatched", !classes.includes(button));
      button.classList.toggle("likeliest", Boolean(entry.value) && button === classes[0]);
    }
  }
}

function refuse(message) {
  entry.ariaInvalid = "true";
  entry.select();
  tell(message);
}

function setValue(value) {
  stopTyping();
  fields.change([fields.current], value);
  tell(`${fields.current.title}: ${fields.current.text}`);
}

async function setNumber(typed) {
  typedAhead = [];
  let keys = [];
  try {
    setValue(JSON.parse(await post(desk.dataset.number, { field: fields.current.name, typed })));
    keys = typedAhead;
  } catch (error) {
    refuse(error.message);
  }
  typedAhead = null;
  keys.forEach((key) => press(key, true));
  refresh();
}

function finishTyping() {
  if (!entry.value.trim()) return stopTyping();
  if (mode === "find") return fields.named(entry.value).length ? stopTyping() : refuse("No field has that name.");
  if (!fields.current.classes.length) return setNumber(entry.value);
  const [likeliest] = matchingClasses();
  return likeliest ? setValue(likeliest.value) : refuse("No class of this field starts so.");
}

const actions = {
  verdict(button) {
    if (mode === "value" && entry.value.trim()) return refuse("Press Enter to set this value, or Esc to leave it.");
    if (!fields.history.length && isTooSoon(button)) return;
    stopTyping();
    const open = fields.all.find((field) => field.isOpen);
    if (open) {
      fields.select(open);
      return tell(`First answer ${open.title}: give its value, or press x or u.`);
    }
    const verdict = [...new FormData(button.form), ["values", JSON.stringify(fields.values)]];
    showChart(desk.dataset.verdict, verdict, "The verdict was NOT saved.");
  },
  undo() {
    if (!fields?.history.length) return showChart(desk.dataset.undo, [], "Nothing was taken back.");
    stopTyping();
    fields.undo();
    tell(`Undone. ${fields.current.title}: ${fields.current.text}`);
  },
  choose: (button) => setValue(button.value),
  remove: () => setValue(null),
  unsure: () => setValue(UNSURE),
  allUnsure() {
    fields.change(fields.all, UNSURE);
    tell("Every field is unsure.");
  },
  next: () => fields.step(1),
  previous: () => fields.step(-1),
  type: () => startTyping("value"),
  find: () => startTyping("find"),
  stored: () => desk.classList.toggle("as-stored"),
  help: () => help.showModal(),
};
const MOVES = { j: "next", arrowdown: "next", k: "previous", arrowup: "previous" }; // these may be held down
const OTHER_KEYS = { enter: "type", delete: "remove", backspace: "remove", w: "allUnsure", v: "stored" };

/** Returns whether the key was used. One that is replayed is no longer typed into the box by the browser. */
function pressWhileTyping(key, isReplayed) {
  if (key === "Enter") finishTyping();
  else if (key === "Escape") stopTyping();
  else if (mode === "find" && key.startsWith("Arrow") && MOVES[key.toLowerCase()]) {
    const named = fields.named(entry.value);
    if (named.length) fields.step(key === "ArrowDown" ? 1 : -1, named);
  } else if (isReplayed && key.length === 1) startTyping(mode, entry.value + key);
  else if (isReplayed && key === "Backspace") startTyping(mode, entry.value.slice(0, -1));
  else return false;
  return true;
}

/** Returns whether the key was used. */
function press(typed, isReplayed = false) {
  if (typedAhead) return Boolean(typedAhead.push(typed));
  if (isWaiting) return typed.length === 1; // the report that the key was meant for is leaving
  if (mode) return pressWhileTyping(typed, isReplayed);
  const key = typed.toLowerCase();
  const button =
    fields?.current.classes.find((one) => one.dataset.classKey === key) ??
    [...desk.querySelectorAll("[data-key]")].find((one) => one.dataset.key === key);
  if (button) actions[button.dataset.action](button);
  else if (!fields) return false;
  else if (MOVES[key] || OTHER_KEYS[key]) actions[MOVES[key] ?? OTHER_KEYS[key]]();
  else if ((fields.current.classes.length ? STARTS_A_CLASS : STARTS_A_NUMBER).test(key)) startTyping("value", key);
  else return false;
  return true;
}

document.addEventListener("keydown", (event) => {
  if (help.open || event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  if (event.key === "Enter" && event.target.matches("a, button")) return;
  const mayRepeat = mode ? event.key !== "Enter" : MOVES[event.key.toLowerCase()];
  if (event.repeat && !mayRepeat) return;
  if (event.key === " " && !mode && fields && event.target.matches(".field")) {
    event.preventDefault(); // the browser would scroll the list of fields
    return scrollBy(0, (event.shiftKey ? -0.8 : 0.8) * innerHeight);
  }
  if (!press(event.key)) return;
  event.preventDefault();
  if (fields && !help.open) refresh();
});

desk.addEventListener("click", (event) => {
  if (isWaiting || typedAhead) return;
  const button = event.target.closest("[data-action]");
  const field = fields?.all.find((one) => [one.row, ...one.marks].some((part) => part.contains(event.target)));
  if (button && event.detail <= 1) actions[button.dataset.action](button);
  else if (field) {
    stopTyping();
    fields.select(field);
  } else return;
  if (fields && !help.open) refresh();
});

desk.addEventListener("focusin", (event) => event.target === entry && (mode ??= "value"));
desk.addEventListener("focusout", (event) => event.target === entry && !entry.value && mode && stopTyping());
desk.addEventListener("input", narrow);
desk.addEventListener("submit", (event) => event.preventDefault());

desk.addEventListener("shown", () => {
  mode = null;
  entry = document.getElementById("entry");
  fields = entry && new Fields(desk);
  if (!fields) return;
  // A report without doubts stays at its top, since a value may have been missed before the first that was found.
  const doubted = fields.all.find((field) => field.row.matches(".doubted"));
  fields.select(doubted ?? fields.all[0], Boolean(doubted));
  refresh();
});

showChart(desk.dataset.next, [], "No report can be shown.");
