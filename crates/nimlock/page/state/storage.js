// What the browser keeps between visits. A state is small, and is written at once. An answer may be
// long, and goes in the database. Either may be full or switched off, and the page then says so.

/** Several copies of the page may share one site. */
const PREFIX = `nimlock 1 ${new URL(".", location.href).pathname} `;

/** @type {Set<string>} The names whose latest value could not be kept. */
export const unkept = new Set();

/** @type {(name: string, area?: "localStorage" | "sessionStorage") => any} */
export function recall(name, area = "localStorage") {
  try {
    return JSON.parse(window[area].getItem(PREFIX + name) ?? "null");
  } catch {
    return null;
  }
}

/** @type {(name: string, value: unknown) => void} */
export function remember(name, value) {
  try {
    localStorage.setItem(PREFIX + name, JSON.stringify(value));
    unkept.delete(name);
  } catch {
    unkept.add(name);
  }
}

/** @type {(name: string, value: unknown) => void} No other tab sees it, or can write over it. */
export function rememberInTab(name, value) {
  try {
    sessionStorage.removeItem(PREFIX + name);
    sessionStorage.setItem(PREFIX + name, JSON.stringify(value));
  } catch {
    // A reload then finds what every tab shares.
  }
}

/** @type {(name: string, listener: () => void) => void} Hears of a change by another window. */
export const whenRemembered = (name, listener) =>
  addEventListener("storage", ({ key }) => key === PREFIX + name && listener());

/** @type {(name: string, change?: (entries: any[]) => any[]) => Promise<any[]>} */
const onShelf = (name, change) =>
  new Promise((resolve, reject) => {
    const opening = indexedDB.open("nimlock");
    opening.onupgradeneeded = () => opening.result.createObjectStore("answers");
    opening.onerror = reject;
    opening.onsuccess = () => {
      const transaction = opening.result.transaction("answers", change ? "readwrite" : "readonly");
      const shelf = transaction.objectStore("answers");
      const request = shelf.get(PREFIX + name);
      /** @type {any[]} */
      let entries;
      request.onsuccess = () => {
        entries = request.result ?? [];
        if (change) shelf.put((entries = change(entries)), PREFIX + name);
      };
      transaction.oncomplete = () => resolve(entries);
      transaction.onabort = reject;
      opening.result.close();
    };
  });

/** @type {(name: string) => Promise<any[]>} */
export const fromShelf = (name) => onShelf(name).catch(() => []);

/**
 * Changes a shelf's entries in one step, so that no tab loses another's. It gives them as they
 * then are, or nothing if they could not be kept.
 * @type {<Entry>(name: string, change: (entries: Entry[]) => Entry[]) => Promise<Entry[] | undefined>}
 */
export const reshelve = (name, change) =>
  onShelf(name, change).then(
    (entries) => (unkept.delete(name), entries),
    () => void unkept.add(name),
  );
