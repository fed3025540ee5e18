import { hashPage } from '@/lib/protocol/page';
import { encodeReport, type Report } from '@/lib/protocol/report';

export const BROWSER_USER_AGENT =
  'Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/131.0.0.0 Safari/537.36';

/** Any of a report's fields, with `page`, already normalised, in place of its hash. */
export type ReportFields = Partial<Report> & { page?: string };

/** A first use of the browser, directly on `/`, unless said otherwise. */
export function reportOf({ page = '/', ...fields }: ReportFields = {}): Report {
  const rest = { source: 2, browser: 0, os: 0, detail: 0, timeToFirstByte: 0, loadTime: 0 };
  return { status: 1, pageHash: hashPage(page), ...rest, ...fields };
}

/** What a browser on the site sends along. */
export function browserHeaders(site: { domain: string }): Record<string, string> {
  return { origin: `https://${site.domain}`, 'user-agent': BROWSER_USER_AGENT };
}

/** Sends one report to an `openApp()` or a `startServer()`, as a browser on the site would. */
export async function sendReport(
  target: { fetch(path: string, init?: RequestInit): Promise<Response> },
  site: { id: string; domain: string },
  fields: ReportFields = {},
  headers: Record<string, string> = {},
) {
  const response = await target.fetch(`/s/${site.id}/hit`, {
    method: 'POST',
    headers: { ...browserHeaders(site), ...headers },
    body: encodeReport(reportOf(fields)),
  });
  return { status: response.status, headers: response.headers, body: await response.json() };
}
