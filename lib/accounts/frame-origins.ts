export const MAX_FRAME_ORIGINS = 20;

/** The hosts that a content security policy can name. The URL parser also lets through `;`, `'` and `*`. */
const ORIGIN = /^https?:\/\/[a-z0-9-]+(\.[a-z0-9-]+)*(:\d+)?$/;

/** The origin of what an owner typed or pasted: `example.com` or any page's address. Null where there is none. */
export function toFrameOrigin(text: string): string | null {
  const address = text.includes('://') ? text : `https://${text}`;
  if (!URL.canParse(address)) return null;
  const { origin, username } = new URL(address);
  return !username && ORIGIN.test(origin) ? origin : null;
}
