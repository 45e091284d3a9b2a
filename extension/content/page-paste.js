// Runs in the page's own world, because in Firefox a rich editor cannot read a paste event made by a content script.
// It holds nothing that the page could not do for itself.
document.addEventListener(
  "draftcast-paste",
  (request) => {
    const paste = new ClipboardEvent("paste", { bubbles: true, cancelable: true, clipboardData: new DataTransfer() });
    // Firefox copies the DataTransfer that it is given, so the text goes into the event's own.
    paste.clipboardData?.setData("text/plain", /** @type {CustomEvent<string>} */ (request).detail);
    request.target?.dispatchEvent(paste);
  },
  true,
);
