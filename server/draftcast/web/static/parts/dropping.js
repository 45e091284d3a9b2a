// Files and folders, dropped or chosen. Of a folder, only the files that hold posts are ever opened.

import { neededIn } from "../archive.js";

/**
 * @param {HTMLElement} zone Lights up while something is dragged over the page.
 * @param {(files: Promise<File[]>) => void} take
 */
export function acceptDrops(zone, take) {
  // Anywhere on the page, since a near miss would make the browser open the file.
  document.addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    zone.classList.add("over");
  });
  document.addEventListener("dragleave", () => zone.classList.remove("over"));
  document.addEventListener("drop", (event) => {
    zone.classList.remove("over");
    const items = [...(event.dataTransfer?.items ?? [])].filter((item) => item.kind === "file");
    if (!items.length) return;
    event.preventDefault();
    take(Promise.all(items.map(filesOf)).then((each) => each.flat()));
  });
}

/** @param {File[]} files Everything in a folder, as an input with `webkitdirectory` gives it. */
export function neededOfFolder(files) {
  return neededIn(files.map((file) => ({ name: file.webkitRelativePath, file }))).map(({ file }) => file);
}

/** @param {DataTransferItem} item Readable only until the first `await`. */
async function filesOf(item) {
  const entry = item.webkitGetAsEntry();
  if (!entry?.isDirectory) return [/** @type {File} */ (item.getAsFile())];
  const found = (await entriesUnder(entry)).map((each) => ({ name: each.fullPath, entry: each }));
  return Promise.all(neededIn(found).map(({ entry }) => fileOf(entry)));
}

/** @type {(entry: FileSystemFileEntry) => Promise<File>} */
const fileOf = (entry) => new Promise((resolve, reject) => entry.file(resolve, reject));

/**
 * @param {FileSystemEntry} entry
 * @returns {Promise<FileSystemFileEntry[]>}
 */
async function entriesUnder(entry) {
  if (entry.isFile) return [/** @type {FileSystemFileEntry} */ (entry)];
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const found = [];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const some = await new Promise((resolve, reject) => reader.readEntries(resolve, reject)); // a hundred at a time
    if (!some.length) return found.flat();
    for (const each of some) found.push(await entriesUnder(each));
  }
}
