// Runs the browser's archive picker on files, and prints what it would upload.
import { openAsBlob } from "node:fs";
import { basename } from "node:path";
import { argv, stdout } from "node:process";

import { ArchiveError, pickFiles } from "../../../server/draftcast/web/static/archive.js";

const chosen = await Promise.all(argv.slice(2).map(async (path) => new File([await openAsBlob(path)], basename(path))));
try {
  const { files, withheld } = await pickFiles(chosen);
  const texts = await Promise.all(files.map(async (file) => [file.name, await file.text()]));
  stdout.write(JSON.stringify({ files: Object.fromEntries(texts), withheld }));
} catch (error) {
  if (!(error instanceof ArchiveError)) throw error;
  stdout.write(JSON.stringify({ error: error.message }));
}
