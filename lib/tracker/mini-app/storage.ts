/** The tab's storage. Telegram's web client frames the app, and a browser may deny a frame its storage. */

export function readStored(key: string): string {
  try {
    return sessionStorage.getItem(key) ?? '';
  } catch {
    return '';
  }
}

export function store(key: string, value: string): void {
  try {
    sessionStorage.setItem(key, value);
  } catch {
    // A reload then sends the launch again, and the server knows it for a duplicate.
  }
}
