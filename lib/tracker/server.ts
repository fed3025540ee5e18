/** The site's routes, found beside the script so that any proxy prefix works. */
import type { Counts } from '@/lib/protocol/counts';

export interface Reply extends Partial<Counts> {
  counted?: boolean;
  error?: { message: string };
  wantName?: boolean;
  rows?: Counts[];
}

const scriptUrl = (document.currentScript as HTMLScriptElement).src;

/** Posts `body`, or without one gets. Never rejects: a failure is an empty reply, and is not tried again. */
export async function request(route: string, body?: string | Uint8Array<ArrayBuffer>): Promise<Reply> {
  try {
    const response = await fetch(new URL(route, scriptUrl), {
      method: body ? 'POST' : 'GET',
      body,
      credentials: 'omit',
      referrer: '',
      keepalive: true,
    });
    const reply: Reply = await response.json();
    if (reply.error) console.warn(`Footfall: ${reply.error.message}`);
    return reply;
  } catch {
    return {};
  }
}
