import { element } from "/panel/dom.js";
import { call } from "../api.js";
import { byId, control, dialog, onClick, onSubmit } from "../parts/controls.js";
import { forgetEverything } from "../parts/keeping.js";

onClick("sign-out", async () => {
  await call("DELETE", "/session");
  location.assign("/sign-in");
});

/** @param {boolean} needed */
function askForCurrentPassword(needed) {
  byId("current").hidden = !needed;
  control("current-password").required = needed;
}

call("GET", "/me").then((me) => askForCurrentPassword(me.must_give_password));

onSubmit("set-password", async (form) => {
  await call("PUT", "/me/password", {
    password: control("password").value,
    current_password: control("current-password").value,
  });
  form.reset();
  askForCurrentPassword(true);
  return "Your password is set.";
});

onClick("delete-me", async () => {
  const { deleted, kept } = await call("GET", "/me/leaving");
  const consequences = [
    "You, your paired browsers and any tokens that you made are deleted for good.",
    deleted.length ? `So are the posts and models of ${deleted.join(", ")}.` : "No account’s posts are deleted.",
    kept.length && `These stay, because someone else may have added their posts, or uses them: ${kept.join(", ")}.`,
  ];
  const paragraphs = consequences.filter(Boolean).map((text) => element("p", {}, text));
  if (!(await dialog("Delete everything about you?", paragraphs, { yes: "Delete everything" }))) return;
  await call("DELETE", "/me");
  forgetEverything();
  location.assign("/sign-in");
});
