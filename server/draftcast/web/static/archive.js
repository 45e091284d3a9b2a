// Picks the public posts out of an X or Mastodon archive before upload, so that direct messages, phone numbers and
// media never leave the author's machine. Only the ZIP's directory and the members picked are read.

// history/files/inputs.py picks the same members on the server.
const ARCHIVE_MEMBER =
  /(?:^|\/)(?:(?:tweets?|(?:note|community)-tweet)(?:-part\d+)?\.js|account\.js|manifest\.js|outbox\.json|tweets\/\d{4}_\d\d\.js)$/;
const DATA_FILE = /\.(?:csv|tsv|xlsx|xls|ods|json|jsonl|ndjson)$/i;
const HIDDEN = /(?:^|\/)(?:\.|__MACOSX\/|~\$|assets\/)/;
const OTHER_ARCHIVE = /(?:^|\/)(?:Your archive\.html|data\/[\w-]+\.js|threads_and_replies\.json|Shares(?:_\d+)?\.csv)$/;
const WORKBOOK_MEMBERS = ["xl/workbook.xml", "xl/workbook.bin", "content.xml"];
const PUBLIC = ["https://www.w3.org/ns/activitystreams#Public", "as:Public", "Public"];

const MAX_UNPACKED_BYTES = 4 * 2 ** 30;
const MAX_PACKING_RATIO = 200;
const ANY_RATIO_BYTES = 20 * 2 ** 20;
const MAX_DIRECTORY_BYTES = 2 ** 28;
const IN_ZIP64 = 0xffffffff; // stands for a figure kept in a ZIP64 field

/** Its message is for the person. */
export class ArchiveError extends Error {}

/** @typedef {{name: string, method: number, locked: boolean, size: number, packed: number, offset: number}} Member */

/**
 * What to upload in place of the files that a person chose. Spreadsheets and other files pass through.
 * @param {Iterable<File>} chosen
 * @returns {Promise<{files: File[], withheld: number}>} `withheld` counts the private posts taken out.
 */
export async function pickFiles(chosen) {
  const files = [];
  let withheld = 0;
  for (const given of chosen) {
    try {
      for (const file of await unpacked(given)) {
        const cleaned = await withoutPrivate(file);
        files.push(...cleaned.files);
        withheld += cleaned.withheld;
      }
    } catch (error) {
      const problem = error instanceof ArchiveError ? error.message : "It is damaged or cut short. Download it again.";
      throw new ArchiveError(`${given.name}: ${problem}`, { cause: error });
    }
  }
  if (!files.length) throw new ArchiveError("None of these files holds posts. Choose the archive's ZIP, or tweets.js.");
  return { files, withheld };
}

/** @param {File} file */
async function unpacked(file) {
  const start = await view(file, 0, 4);
  if (start.byteLength === 4 && start.getUint16(0) === 0x1f8b) {
    throw new ArchiveError("Unpack it first. If it is an old Mastodon archive, connect the account by its handle.");
  }
  if (start.byteLength < 4 || start.getUint32(0) !== 0x504b0304) return [file];
  const members = await directory(file);
  if (members.some(({ name }) => WORKBOOK_MEMBERS.includes(name))) return [file];
  const picked = neededIn(members);
  const size = picked.reduce((sum, member) => sum + member.size, 0);
  const packed = picked.reduce((sum, member) => sum + member.packed, 0);
  if (size > Math.min(MAX_UNPACKED_BYTES, Math.max(ANY_RATIO_BYTES, MAX_PACKING_RATIO * Math.min(packed, file.size)))) {
    throw new ArchiveError("It would unpack to far more than any archive's posts do. Unpack it and choose the files.");
  }
  const files = [];
  for (const member of picked) files.push(await extract(file, member));
  return files;
}

/**
 * The entries of a ZIP or a folder that are worth opening, chosen by their relative paths alone.
 * @template {{name: string}} Entry
 * @param {Entry[]} entries
 */
export function neededIn(entries) {
  const members = entries.filter(({ name }) => !HIDDEN.test(name));
  const posts = members.filter(({ name }) => ARCHIVE_MEMBER.test(name));
  if (posts.length) return posts;
  const own = members.filter(({ name }) => /(?:^|\/)posts\.jsonl$/.test(name));
  const beside = own.map(({ name }) => name.replace(/posts\.jsonl$/, "account.json"));
  const choices = members.filter(({ name }) => beside.includes(name));
  if (choices.length) return [...choices, ...own]; // Draftcast's download of everything
  const others = members.filter(({ name }) => DATA_FILE.test(name));
  if (others.length && !members.some(({ name }) => OTHER_ARCHIVE.test(name))) return others;
  throw new ArchiveError(
    "It holds no tweets.js or outbox.json. Choose the part of an X or Mastodon archive that does.",
  );
}

/**
 * @param {File} file
 * @returns {Promise<{files: File[], withheld: number}>}
 */
async function withoutPrivate(file) {
  const start = await file.slice(0, 65536).text();
  const kind = /^\s*window\.YTD\.(\w+)\.part\d+\s*=/.exec(start)?.[1];
  if (kind === "account") {
    const [{ account }] = JSON.parse(start.slice(start.indexOf("=") + 1));
    const kept = [{ account: { username: account.username, accountId: account.accountId } }];
    return { files: [new File([`window.YTD.account.part0 = ${JSON.stringify(kept)}`], file.name)], withheld: 0 };
  }
  if (kind && !["tweet", "tweets", "note_tweet", "community_tweet"].includes(kind)) return { files: [], withheld: 0 };
  if (!/^\s*\{/.test(start) || !/"orderedItems"\s*:/.test(start)) return { files: [file], withheld: 0 };
  /** @type {{to?: string | string[], cc?: string | string[]}[]} */
  const items = JSON.parse(await file.text()).orderedItems;
  const orderedItems = items.filter(({ to, cc }) => [to, cc].flat().some((name) => PUBLIC.includes(name ?? "")));
  const outbox = new File([JSON.stringify({ orderedItems }, null, 1)], file.name);
  return { files: [outbox], withheld: items.length - orderedItems.length };
}

/** @param {Blob} zip */
async function directory(zip) {
  const tail = await view(zip, Math.max(0, zip.size - 65535 - 42), zip.size); // a comment may follow the end record
  let end = tail.byteLength - 22;
  while (tail.getUint32(end) !== 0x504b0506) end--; // throws past the start
  let [size, offset] = [tail.getUint32(end + 12, true), tail.getUint32(end + 16, true)];
  if (end >= 20 && tail.getUint32(end - 20) === 0x504b0607) {
    const record = await view(zip, long(tail, end - 12), long(tail, end - 12) + 56);
    [size, offset] = [long(record, 40), long(record, 48)];
  }
  if (size > MAX_DIRECTORY_BYTES) throw new ArchiveError("It lists too many files. Unpack it and choose the posts.");
  const listing = await view(zip, offset, offset + size);
  const members = [];
  for (let at = 0; at < size;) {
    if (listing.getUint32(at) !== 0x504b0102) throw new RangeError("Not a directory entry");
    const [name, extra, comment] = [28, 30, 32].map((field) => listing.getUint16(at + field, true));
    members.push(memberAt(listing, at, name, extra));
    at += 46 + name + extra + comment;
  }
  return members;
}

const utf8 = new TextDecoder();

/**
 * @param {DataView} listing
 * @param {number} at
 * @param {number} nameLength
 * @param {number} extraLength
 * @returns {Member}
 */
function memberAt(listing, at, nameLength, extraLength) {
  const extras = at + 46 + nameLength;
  let field = extras;
  while (field + 4 <= extras + extraLength && listing.getUint16(field, true) !== 1) {
    field += 4 + listing.getUint16(field + 2, true);
  }
  let next = field - 4; // the ZIP64 field holds, in this order, only the figures that did not fit
  const [size, packed, offset] = [24, 20, 42]
    .map((place) => listing.getUint32(at + place, true))
    .map((figure) => (figure === IN_ZIP64 ? long(listing, (next += 8)) : figure));
  const name = utf8.decode(new Uint8Array(listing.buffer, at + 46, nameLength)).replaceAll("\\", "/");
  const locked = Boolean(listing.getUint16(at + 8, true) & 1);
  return { name, method: listing.getUint16(at + 10, true), locked, size, packed, offset };
}

/**
 * @param {Blob} zip
 * @param {Member} member
 */
async function extract(zip, { name, method, locked, size, packed, offset }) {
  if (locked || (method !== 0 && method !== 8)) {
    throw new ArchiveError("It has a password or unusual packing. Unpack it and choose the files.");
  }
  const header = await view(zip, offset, offset + 30);
  const start = offset + 30 + header.getUint16(26, true) + header.getUint16(28, true);
  let data = zip.slice(start, start + packed);
  if (method === 8) {
    let left = size;
    const bounded = new TransformStream({
      transform(chunk, onward) {
        if ((left -= chunk.byteLength) < 0) throw new RangeError("Longer than declared");
        onward.enqueue(chunk);
      },
    });
    const inflated = data.stream().pipeThrough(new DecompressionStream("deflate-raw"));
    data = await new Response(inflated.pipeThrough(bounded)).blob();
  }
  if (data.size !== size) throw new RangeError("Shorter than declared");
  return new File([data], name.slice(name.lastIndexOf("/") + 1));
}

/** @type {(blob: Blob, start: number, end: number) => Promise<DataView>} */
const view = async (blob, start, end) => new DataView(await blob.slice(start, end).arrayBuffer());

/** @type {(data: DataView, at: number) => number} */
const long = (data, at) => Number(data.getBigUint64(at, true));
