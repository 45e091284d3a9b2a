// Stand-ins for the sites: their editor libraries, the hooks that the extension relies on, and the habits that get
// in an overlay's way. The address chooses the page, as in https://x.com/home?client=new&theme=dark&handle=name.

import { createRoot } from "react-dom/client";
import { Bluesky } from "./bluesky.jsx";
import { observed, options } from "./common.jsx";
import { Mastodon } from "./mastodon.jsx";
import { X } from "./x.jsx";

const Site = { "x.com": X, "bsky.app": Bluesky }[location.hostname] ?? Mastodon;

Object.assign(window, { standIn: observed });
document.documentElement.className = `${location.hostname.split(".")[0]} ${options.theme}`;
document.addEventListener("keydown", ({ key, target }) => {
  if (target instanceof Element && !target.closest("input, textarea, [contenteditable]")) observed.shortcuts.push(key);
});
createRoot(document.body.appendChild(document.createElement("div"))).render(<Site />);
