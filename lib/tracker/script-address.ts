/** Where this script was loaded from, and whether Footfall served it there or the site keeps a copy. */
import { SCRIPT_HEADER } from './settings';

function findScriptUrl(): string {
  // A module has no `currentScript`, and `import.meta` would be a syntax error in any other script.
  const script = document.currentScript as HTMLScriptElement | null;
  const url = script ? script.src : (new Error().stack?.match(/(http\S+?):\d+:\d+/)?.[1] ?? '');
  // A stack names the page for inline code. Loaders also run code from `blob:` and `data:` addresses.
  return url.startsWith('http') && !location.href.startsWith(url) ? url : '';
}

/** Empty where the script has no address of its own. */
export const scriptUrl = findScriptUrl();

/** A proxy passes Footfall's headers on, and a copy has lost them. The browser can answer this from its cache. */
export async function isCopy(): Promise<boolean> {
  try {
    const { headers } = await fetch(scriptUrl, { cache: 'force-cache', credentials: 'omit', referrer: '' });
    return !headers.has(SCRIPT_HEADER);
  } catch {
    // Footfall lets any origin read its script.
    return true;
  }
}
