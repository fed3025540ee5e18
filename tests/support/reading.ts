import { hashPage } from '@/lib/protocol/page';
import { encodeReading, type ReadingMessage } from '@/lib/protocol/reading';
import { browserHeaders } from './reports';

export type ReadingFields = Partial<ReadingMessage> & { page?: string };

/** Sends one reading message, as a browser on the site would: a view's first, on `/`, unless said otherwise. */
export async function sendReading(
  target: { fetch(path: string, init?: RequestInit): Promise<Response> },
  site: { id: string; domain: string },
  { page = '/', ...fields }: ReadingFields = {},
  headers: Record<string, string> = {},
) {
  const message = { pageHash: hashPage(page), isFirst: true, isNowRead: false, seconds: 0, depth: 0, ...fields };
  const response = await target.fetch(`/s/${site.id}/reading`, {
    method: 'POST',
    headers: { ...browserHeaders(site), ...headers },
    body: encodeReading(message),
  });
  return { status: response.status, body: await response.json() };
}
