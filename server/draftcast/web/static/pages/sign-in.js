// Imports nothing from /panel/, which is only for those signed in.

import { call } from "../api.js";

const form = /** @type {HTMLFormElement} */ (document.getElementById("sign-in"));
const refusal = /** @type {HTMLElement} */ (document.getElementById("refusal"));

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (form.ariaBusy) return;
  form.ariaBusy = "true";
  try {
    await call("POST", "/session", Object.fromEntries(new FormData(form)));
    location.assign("/");
  } catch (error) {
    refusal.textContent = /** @type {Error} */ (error).message;
    refusal.hidden = false;
    form.ariaBusy = null;
  }
});
