// What Review and Values share. The desk changes only once the server has answered that the verdict is on the disk.
"use strict";

const GLANCE = 300; // milliseconds. A verdict sooner after a chart appears is a doubled key
const desk = document.getElementById("desk");
const help = document.getElementById("help");
let isWaiting = false;
let glanceTimer;

function tell(message) {
  document.getElementById("news").textContent = message;
  document.getElementById("announcement").textContent = message;
}

function pauseVerdicts() {
  const buttons = desk.querySelectorAll("[data-action=verdict]");
  buttons.forEach((button) => (button.ariaDisabled = "true"));
  clearTimeout(glanceTimer);
  glanceTimer = setTimeout(() => buttons.forEach((button) => (button.ariaDisabled = "false")), GLANCE);
}

async function showChart(address, fields, failure) {
  if (isWaiting) return;
  isWaiting = true;
  desk.ariaBusy = "true";
  try {
    desk.innerHTML = await post(address, fields);
    showAlert("");
    tell(document.getElementById("news").textContent);
    document.getElementById("chart").focus({ preventScroll: true });
    scrollTo(0, 0);
    pauseVerdicts();
    desk.dispatchEvent(new Event("shown"));
  } catch (error) {
    showAlert(`${failure} ${error.message}`);
    document.getElementById("news")?.replaceChildren(); // it may say that the verdict before was saved
  }
  isWaiting = false;
  desk.ariaBusy = "false";
}

function isTooSoon(button) {
  if (button.ariaDisabled !== "true") return false;
  pauseVerdicts(); // so that a run of keys gives one verdict, however long it is
  tell("That key came too soon after the last, and was not counted.");
  return true;
}
