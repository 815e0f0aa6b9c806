// Local storage, for a session that lasts from run to run.

function storedItems() {
  const keys = Array.from({ length: localStorage.length }, (_, i) => localStorage.key(i) ?? "");
  return Object.fromEntries(keys.map((key) => [key, localStorage.getItem(key)]));
}

/** @param {Record<string, string>} items */
function storeItems(items) {
  for (const [key, value] of Object.entries(items)) localStorage.setItem(key, value);
}
