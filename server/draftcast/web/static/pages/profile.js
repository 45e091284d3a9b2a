import { call } from "../api.js";
import { confirmed, control, onClick, onSubmit } from "../parts/controls.js";
import { forgetEverything } from "../parts/keeping.js";

onClick("sign-out", async () => {
  await call("DELETE", "/session");
  location.assign("/sign-in");
});

onSubmit("set-password", async (form) => {
  await call("PUT", "/me/password", { password: control("password").value });
  form.reset();
  return "Your password is set.";
});

onClick("delete-me", async () => {
  const consequence = "You, and the posts and models of each account that only you use, are deleted for good.";
  if (!(await confirmed("Delete everything about you?", consequence, "Delete everything"))) return;
  await call("DELETE", "/me");
  forgetEverything();
  location.assign("/sign-in");
});
