// Browser storage that falls back on memory where it is blocked or full.
function store(area) {
  const memory = new Map();
  return {
    get(key) {
      try {
        return memory.get(key) ?? JSON.parse(window[area].getItem(`headsel.${key}`));
      } catch {
        return null;
      }
    },
    /** Says whether the value will outlive a reload. */
    set(key, value) {
      memory.set(key, value);
      try {
        // Removed first, so that a full store can't bring an older value back after a reload.
        window[area].removeItem(`headsel.${key}`);
        window[area].setItem(`headsel.${key}`, JSON.stringify(value));
        return true;
      } catch {
        return false;
      }
    },
  };
}

/** For what is confidential: it goes when the tab closes. */
export const tab = store("sessionStorage");
export const preferences = store("localStorage");
