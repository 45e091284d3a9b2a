// The paired server and its token. They live in the extension's own IndexedDB, which content scripts cannot open,
// unlike `chrome.storage.local`.

/** @typedef {{address: string, token: string}} Pairing */

const STORE = "pairing";
const KEY = "current";

/** @returns {Promise<Pairing | undefined>} */
export function readPairing() {
  return withStore("readonly", (store) => store.get(KEY));
}

/** @param {Pairing | undefined} pairing */
export async function writePairing(pairing) {
  await withStore("readwrite", (store) => store.put(pairing, KEY));
}

/**
 * @template Result
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => IDBRequest<Result>} use
 */
async function withStore(mode, use) {
  const opening = indexedDB.open("draftcast");
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
  const database = await settled(opening);
  try {
    return await settled(use(database.transaction(STORE, mode).objectStore(STORE)));
  } finally {
    database.close();
  }
}

/**
 * @template Result
 * @param {IDBRequest<Result>} request
 * @returns {Promise<Result>}
 */
function settled(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
