export const MAX_FRAME_ORIGINS = 20;

/** The hosts that a content security policy can name. The URL parser also lets through `;`, `'` and `*`. */
const ORIGIN = /^https?:\/\/[a-z0-9-]+(\.[a-z0-9-]+)*(:\d+)?$/;

/** A single word with no scheme is more likely a slip than a host. */
function withScheme(text: string): string {
  if (text.includes('://')) return text;
  if (/^(localhost|127\.0\.0\.1)([:/]|$)/.test(text)) return `http://${text}`;
  return text.includes('.') ? `https://${text}` : '';
}

/** The origin of what an owner typed or pasted: `example.com` or any page's address. Null where there is none. */
export function toFrameOrigin(text: string): string | null {
  const address = withScheme(text);
  if (!URL.canParse(address)) return null;
  const { origin, username } = new URL(address);
  return !username && ORIGIN.test(origin) ? origin : null;
}
