type Area = 'localStorage' | 'sessionStorage';

/** A browser may forbid storage altogether. The page then works until it is closed. */
export function readStored(area: Area, key: string): string | undefined {
  try {
    return window[area].getItem(key) ?? undefined;
  } catch {
    return undefined;
  }
}

/** False when storage is full or forbidden. */
export function writeStored(area: Area, key: string, value: string | undefined): boolean {
  try {
    if (value === undefined) window[area].removeItem(key);
    else window[area].setItem(key, value);
    return true;
  } catch {
    return false;
  }
}
