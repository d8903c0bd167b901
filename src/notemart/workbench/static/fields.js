// The fields of the report on the desk: what each holds now, which is in hand, and the changes that can be undone.
"use strict";

const UNSURE = "?";

/** For the eye alone. The verdict keeps every digit. */
function rounded(number) {
  return Number(Math.abs(number) < 1 ? number.toPrecision(3) : number.toFixed(2));
}

/** Whether each typed word starts one of the words of a name. */
function matches(typed, name) {
  const wordsOf = (text) => text.toLowerCase().split(/[\s_-]+/).filter(Boolean);
  const words = wordsOf(name);
  return wordsOf(typed).every((start) => {
    const position = words.findIndex((word) => word.startsWith(start));
    return position >= 0 && words.splice(position, 1);
  });
}

/** The best matches first: a whole name, then a name that starts so, then the rest. */
function matching(typed, candidates, nameOf) {
  const whole = typed.trim().toLowerCase().replace(/[\s-]+/g, "_");
  const distance = (name) => (name === whole ? 0 : name.startsWith(whole) ? 1 : 2);
  return candidates
    .filter((candidate) => matches(typed, nameOf(candidate)))
    .sort((one, other) => distance(nameOf(one)) - distance(nameOf(other)));
}

class Field {
  constructor(row, desk) {
    this.row = row;
    this.name = row.dataset.field;
    this.guide = [...desk.querySelectorAll(".guide")].find((guide) => guide.dataset.field === this.name);
    this.marks = [...desk.querySelectorAll("mark")].filter((mark) => mark.dataset.fields.split(" ").includes(this.name));
    this.classes = [...this.guide.querySelectorAll("[data-action=choose]")];
    // A value is a number, a class, UNSURE, null if it is not stated, or undefined while it wants an answer.
    this.proposed = "open" in row.dataset ? undefined : JSON.parse(row.dataset.proposed);
    this.set("answer" in row.dataset ? JSON.parse(row.dataset.answer) : this.proposed);
  }

  get title() {
    return this.name.replaceAll("_", " ");
  }

  get isOpen() {
    return this.value === undefined;
  }

  get isChanged() {
    const meant = (value) => (value === null && this.row.dataset.default) || value;
    return meant(this.value) !== meant(this.proposed);
  }

  get text() {
    if (this.isOpen) return "needs an answer";
    if (this.value === UNSURE) return "unsure";
    if (this.value === null) return this.row.dataset.default || "not stated";
    if (typeof this.value === "number") return `${rounded(this.value)} ${this.row.dataset.unit}`.trim();
    return this.value.replaceAll("_", " ");
  }

  set(value) {
    this.value = value;
    const isBlank = value === null && !this.isChanged && !this.row.dataset.default;
    this.row.querySelector(".value").textContent = isBlank ? "–" : this.text;
    this.row.classList.toggle("open", this.isOpen);
    this.row.classList.toggle("changed", this.isChanged);
    this.row.classList.toggle("unstated", value === null);
    this.classes.forEach((button) => (button.ariaPressed = button.value === value));
  }

  show(isInHand) {
    this.row.ariaSelected = isInHand;
    this.row.tabIndex = isInHand ? 0 : -1;
    this.guide.hidden = !isInHand;
    this.marks.forEach((mark) => mark.classList.toggle("in-hand", isInHand));
  }
}

class Fields {
  constructor(desk) {
    this.all = [...desk.querySelectorAll(".field")].map((row) => new Field(row, desk));
    this.history = [];
  }

  select(field, scrollsReport = true) {
    this.current?.show(false);
    this.current = field;
    field.show(true);
    field.row.scrollIntoView({ block: "nearest" });
    if (scrollsReport) field.marks[0]?.scrollIntoView({ block: "nearest" });
  }

  /** Goes round at the ends. */
  step(by, among = this.all) {
    this.select(among.at((among.indexOf(this.current) + by) % among.length));
  }

  change(fields, value) {
    this.history.push(fields.map((field) => [field, field.value]));
    fields.forEach((field) => field.set(value));
  }

  undo() {
    const before = this.history.pop();
    before.forEach(([field, value]) => field.set(value));
    this.select(before[0][0]);
  }

  /** By their own names first, and then by what reports call them. */
  named(typed) {
    const otherNames = (field) => `${field.name} ${field.row.dataset.names}`;
    const isWholeWord = (field) => otherNames(field).split(/[ _]/).includes(typed.trim().toLowerCase());
    const byName = matching(typed, this.all, (field) => field.name);
    const byOtherName = matching(typed, this.all, otherNames);
    return [...new Set([...byName.filter(isWholeWord), ...byOtherName.filter(isWholeWord), ...byName, ...byOtherName])];
  }

  get values() {
    return Object.fromEntries(this.all.map((field) => [field.name, field.value]));
  }
}
