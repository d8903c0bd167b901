// The Search screen. Counts come first, and suggestions and similar notes follow in their own time.
"use strict";

const form = document.getElementById("search");
const results = document.getElementById("results");
const reader = document.getElementById("reader");
const latestRequests = new Map(); // by the id of the element that each will fill
let searched = []; // the fields of the search on show, which the form may no longer hold
let counting = new AbortController();

function announce(message) {
  document.getElementById("announcement").textContent = message;
}

/** Fills the element of this id from the view of this name. Returns false if it failed, or a later request replaced it. */
async function fill(name, fields, waiting) {
  const target = document.getElementById(name);
  if (waiting) target.replaceChildren(Object.assign(document.createElement("p"), { className: "soft", textContent: waiting }));
  target.ariaBusy = "true";
  const request = post(form.dataset[name], fields);
  latestRequests.set(name, request);
  const [{ value, reason }] = await Promise.allSettled([request]);
  if (latestRequests.get(name) !== request) return false;
  target.ariaBusy = "false";
  if (!reason) target.innerHTML = value;
  else if (waiting) target.firstChild.textContent = reason.message;
  else showAlert(reason.message);
  return !reason;
}

async function search() {
  const fields = [...new FormData(form)];
  counting.abort();
  showAlert("");
  if (!(await fill("results", fields))) return;
  searched = fields;
  results.focus({ preventScroll: true });
  announce(document.getElementById("headline").textContent);
  fill("suggestions", searched, "Looking for other spellings and abbreviations…");
}

async function* jsonLines(response) {
  const chunks = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk = await chunks.read(); !chunk.done; chunk = await chunks.read()) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop();
    yield* lines.map((line) => JSON.parse(line));
  }
}

const actions = {
  add(button) {
    form.elements.terms.value += `, ${button.value}`;
    button.disabled = true;
    search();
  },
  async open(button) {
    const fields = [...searched, ["note_id", button.value]];
    if (!(await fill("note", fields))) return reader.close();
    if (!reader.open) reader.showModal();
    const note = document.getElementById("note");
    note.focus();
    note.scrollTo(0, 0);
    note.querySelector("mark")?.scrollIntoView({ block: "center" });
    fill("similar", fields, "Comparing the notes…");
  },
  async copy() {
    const yaml = document.getElementById("yaml");
    let news = "Copied";
    try {
      await navigator.clipboard.writeText(yaml.textContent);
    } catch {
      getSelection().selectAllChildren(yaml);
      news = "Selected: press Ctrl-C";
    }
    document.getElementById("copied").textContent = news;
    announce(news);
  },
  async count(button) {
    const [progress, counts] = [document.getElementById("progress"), document.getElementById("counts")];
    const { signal } = (counting = new AbortController());
    button.disabled = true;
    results.focus({ preventScroll: true });
    try {
      const response = await fetch(form.dataset.count, { method: "POST", body: new URLSearchParams(searched), signal });
      if (!response.ok) showAlert(await response.text());
      else for await (const line of jsonLines(response)) {
        if (line.error) showAlert(line.error);
        else if (line.table) counts.innerHTML = line.table;
        else progress.textContent = `These are estimates until the count ends. ${line.progress}`;
      }
    } catch {
      if (!signal.aborted) showAlert(SERVER_GONE);
    }
    button.disabled = false;
  },
};

/** Goes to the next or the previous note in the list on show, and round at the ends. */
function move(step) {
  const rows = [...(reader.open ? reader : results).querySelectorAll("[data-action=open]")];
  const here = rows.indexOf(document.activeElement);
  rows.at(here < 0 ? Math.min(step, 0) : (here + step) % rows.length)?.focus();
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  search();
});

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-action]");
  if (button) actions[button.dataset.action](button);
});

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  if (event.target.matches("input:not([type=checkbox])")) {
    if (event.key === "Escape") results.focus();
    // The key that leads to Terms may be pressed while the cursor is there already, and no term starts with it.
    if (event.key === "/" && event.target === form.elements.terms && !event.target.selectionStart) event.preventDefault();
    return;
  }
  const key = event.key.toLowerCase();
  const button = [...results.querySelectorAll("[data-key]")].find((candidate) => candidate.dataset.key === key);
  if (key === "j" || key === "k") move(key === "j" ? 1 : -1);
  else if (key === "/" && !reader.open) form.elements.terms.focus();
  else if (button && !reader.open && !event.repeat) button.click();
  else return;
  event.preventDefault();
});
