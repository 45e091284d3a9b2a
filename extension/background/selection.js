// The context-menu item that scores selected text on any page.

export async function addSelectionMenu() {
  await chrome.contextMenus.removeAll();
  chrome.contextMenus.create({ id: "score-selection", title: "Score with Draftcast", contexts: ["selection"] });
}

/**
 * @param {chrome.contextMenus.OnClickData} click
 * @param {chrome.tabs.Tab} [tab]
 */
export async function scoreSelection(click, tab) {
  // The menu's own copy has lost its line breaks, but is all there is where scripts may not run.
  const selection = (await readSelection(tab?.id ?? 0, click.frameId ?? 0).catch(() => "")) || click.selectionText;
  // Session storage is held in memory, and keeps the draft out of the window's address.
  await chrome.storage.session.set({ selection });
  await chrome.windows.create({ url: "/pages/popup.html?selection", type: "popup", width: 440, height: 760 });
}

/**
 * @param {number} tabId
 * @param {number} frameId
 */
async function readSelection(tabId, frameId) {
  const func = () => {
    const field = document.activeElement;
    if (field instanceof HTMLTextAreaElement) return field.value.slice(field.selectionStart, field.selectionEnd);
    return getSelection()?.toString();
  };
  const [{ result }] = await chrome.scripting.executeScript({ target: { tabId, frameIds: [frameId] }, func });
  return result;
}
