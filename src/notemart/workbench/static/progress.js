// Fetches the estimates, and follows a running build.
"use strict";

const POLL = 1000; // milliseconds
const build = document.getElementById("build");

async function followBuild() {
  if (build.querySelector("[data-running]")) {
    build.innerHTML = await post(build.dataset.state);
    if (!build.querySelector("[data-running]")) return location.reload();
  }
  setTimeout(followBuild, POLL);
}

addEventListener("unhandledrejection", (event) => showAlert(event.reason.message));
for (const place of document.querySelectorAll("[data-estimates]")) {
  post(place.dataset.estimates).then((markup) => (place.innerHTML = markup));
}
if (build) followBuild();
