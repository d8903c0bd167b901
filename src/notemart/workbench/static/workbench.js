// What all screens share. The server renders and escapes all markup, and the scripts only put it in place.
"use strict";

const SERVER_GONE = "The workbench does not answer. Run `notemart serve` again, and open the address that it prints.";

/** Returns the response's text, or throws an Error that is fit to show. */
async function post(address, fields = []) {
  let response, text;
  try {
    response = await fetch(address, { method: "POST", body: new URLSearchParams(fields) });
    text = await response.text();
  } catch {
    throw new Error(SERVER_GONE);
  }
  if (!response.ok) throw new Error(text);
  return text;
}

/** An empty message clears the alert. */
function showAlert(message) {
  document.getElementById("alert").textContent = message;
}

// A form with `data-into` is posted, and the response fills the element of that id. With `data-reload`, the page reloads.
document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!form.matches("[data-into], [data-reload]")) return;
  event.preventDefault();
  if (form.ariaBusy === "true") return;
  form.ariaBusy = "true";
  try {
    const markup = await post(form.getAttribute("action"), new FormData(form, event.submitter));
    showAlert("");
    if (!form.dataset.into) return location.reload();
    const target = document.getElementById(form.dataset.into);
    target.innerHTML = markup;
    target.querySelector("[autofocus]")?.focus();
  } catch (error) {
    showAlert(error.message);
  }
  form.ariaBusy = "false";
});
