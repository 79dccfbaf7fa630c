// What this tab stores. Small values go in sessionStorage, which no other tab can read. Items, such as files,
// go in IndexedDB under this tab's secret name, encrypted where the browser allows that (HTTPS and localhost).
// If the browser blocks storage, everything still lasts until the page is reloaded.

const PREFIX = "ml-playground:";
const ABANDONED_MS = 7 * 24 * 3600e3; // a closed tab cannot be told from one on a sleeping laptop
const HEARTBEAT_MS = 3600e3;

const randomBytes = (length) => crypto.getRandomValues(new Uint8Array(length));
export const randomId = () => Array.from(randomBytes(5), (byte) => byte.toString(16).padStart(2, "0")).join("");

export function recall(name) {
  try {
    return JSON.parse(sessionStorage.getItem(PREFIX + name)) ?? undefined;
  } catch {
    return undefined;
  }
}

// Says whether it worked.
export function remember(name, value) {
  try {
    sessionStorage.setItem(PREFIX + name, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

const finished = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = request.oncomplete = () => resolve(request.result);
    request.onerror = request.onabort = () => reject(request.error);
  });

const itemsOf = (tab) => IDBKeyRange.bound([tab], [tab, []]);

export class ItemStorage {
  constructor(onFailure) {
    this.onFailure = onFailure;
    this.inMemory = new Map(); // id -> a promise of a Blob
    this.secret = recall("secret") ?? { tab: randomId() + randomId(), key: [...randomBytes(32)] };
    remember("secret", this.secret);
    const tidy = () => this.deleteAbandoned().catch(() => {});
    tidy();
    setInterval(tidy, HEARTBEAT_MS);
  }

  async transaction(mode, work) {
    this.database ??= finished(
      Object.assign(indexedDB.open("ml-playground", 1), {
        onupgradeneeded({ target }) {
          for (const name of ["items", "tabs"]) target.result.createObjectStore(name);
        },
      }),
    );
    const transaction = (await this.database).transaction(["items", "tabs"], mode);
    const request = work(transaction.objectStore("items"), transaction.objectStore("tabs"));
    await finished(transaction);
    return request?.result;
  }

  deleteAbandoned() {
    return this.transaction("readwrite", (items, tabs) => {
      tabs.put(Date.now(), this.secret.tab);
      tabs.openCursor().onsuccess = ({ target: { result: cursor } }) => {
        if (cursor && cursor.value < Date.now() - ABANDONED_MS) {
          items.delete(itemsOf(cursor.key));
          cursor.delete();
        }
        cursor?.continue();
      };
    });
  }

  async crypt(direction, iv, bytes) {
    if (!crypto.subtle) return bytes;
    this.key ??= crypto.subtle.importKey("raw", Uint8Array.from(this.secret.key), "AES-GCM", false, [
      "encrypt",
      "decrypt",
    ]);
    return crypto.subtle[direction]({ name: "AES-GCM", iv }, await this.key, bytes);
  }

  // Until a reload.
  hold(id, blob) {
    this.inMemory.set(id, Promise.resolve(blob));
  }

  async put(id, bytes) {
    this.hold(id, new Blob([bytes]));
    try {
      const iv = randomBytes(12);
      const sealed = await this.crypt("encrypt", iv, bytes);
      if (!this.inMemory.has(id)) return; // forgotten meanwhile
      await this.transaction("readwrite", (items) => items.put({ iv, sealed }, [this.secret.tab, id]));
      this.inMemory.delete(id);
    } catch {
      this.onFailure();
    }
  }

  // A Blob, or null.
  get(id) {
    const read = async () => {
      const { iv, sealed } = await this.transaction("readonly", (items) => items.get([this.secret.tab, id]));
      return new Blob([await this.crypt("decrypt", iv, sealed)]);
    };
    if (!this.inMemory.has(id))
      this.inMemory.set(
        id,
        read().catch(() => null),
      );
    return this.inMemory.get(id);
  }

  clear() {
    this.inMemory.clear();
    return this.transaction("readwrite", (items) => items.delete(itemsOf(this.secret.tab))).catch(() => {});
  }
}
