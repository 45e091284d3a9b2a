import { Coach, createPanel, textareaEditor } from "/panel/panel.js";
import { call } from "../api.js";
import { byId, control, onClick } from "../parts/controls.js";
import { accountPicker, PLAIN_POST } from "../parts/drafts.js";
import { follow, trainingOf } from "../parts/jobs.js";
import { keep, keepControls, kept } from "../parts/keeping.js";

const textarea = /** @type {HTMLTextAreaElement} */ (byId("draft"));
const boxes = ["has-media", "is-reply"].map(control);
const author = accountPicker(() => coach.refresh());
const editor = textareaEditor(textarea, () => ({
  ...PLAIN_POST,
  author: author(),
  has_media: control("has-media").checked,
  is_reply: control("is-reply").checked,
}));
const coach = new Coach(editor, (route, body) =>
  call(body ? "POST" : "GET", `/${route}`, body).catch((error) => {
    throw Object.assign(error, error.status >= 400 && error.status < 429 && { code: "refused" });
  }),
);

createPanel(byId("advice").attachShadow({ mode: "open" }), coach).open();
for (const box of boxes) box.addEventListener("change", () => coach.refresh());

onClick("copy", async () => {
  textarea.select();
  await navigator.clipboard?.writeText(textarea.value);
  return navigator.clipboard ? "Copied." : "Selected, for you to copy.";
});

/** The coach asks only when the draft changes, so it is shown an empty one in between. */
function scoreAfresh() {
  const { read } = editor;
  editor.read = () => ({ text: "" });
  coach.refresh();
  editor.read = read;
  coach.refresh();
}

onClick("new-draft", async () => {
  await editor.replace(""); // which the browser can undo
  for (const box of boxes) if (box.checked) box.click();
  coach.startOver();
});

keepControls("draft", [textarea, ...boxes]);
if (textarea.value.trim()) coach.resume(kept("coaching") ?? { planned: null, revisions: [] });
textarea.value ||= sessionStorage.getItem("sample draft") ?? "";
sessionStorage.removeItem("sample draft");
textarea.dispatchEvent(new Event("input"));
coach.subscribe(({ planned, revisions }) => keep("coaching", { planned, revisions }));

// A link may bring a draft, in the part of the address that the server never sees.
const brought = new URLSearchParams(location.hash.slice(1));
if (brought.has("draft")) {
  history.replaceState(null, "", location.pathname + location.search); // or a reload would undo the edits
  for (const box of boxes) if (box.checked !== brought.has(box.id)) box.click();
  await editor.replace(brought.get("draft") ?? ""); // which the browser can undo
}

// Someone who has just added an account may get here before its model does.
const training = await trainingOf(author());
if (training) {
  await follow(training, byId("training"));
  scoreAfresh();
}
