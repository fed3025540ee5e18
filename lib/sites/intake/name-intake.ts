/** The names that browsers send, once asked, on a site with `learnPaths`. */
import { hashPage } from '@/lib/protocol/page';
import type { MessageKind } from './intake';
import { Refusal } from '@/lib/sites/model/refusal';
import type { Site } from '@/lib/sites/model/site';
import { isStorablePage } from '@/lib/sites/names/page-names';

const TURNED_OFF = new Refusal('turned_off', 'This site does not learn page names from browsers.');
const NOT_A_PAGE = new Refusal('malformed', 'The body must be a page as UTF-8 text, starting with "/".');

const utf8 = new TextDecoder('utf-8', { fatal: true });

function pageIn(body: Uint8Array): string {
  try {
    return utf8.decode(body);
  } catch {
    return '';
  }
}

/** Resolves to whether the name was kept: only for a counted page, and never over another name. */
export const nameIntake: MessageKind<{ site: Site; page: string }, boolean> = {
  read(site, { body }) {
    if (!site.learnPaths) return TURNED_OFF;
    // Not normalised again: decoding twice can change a page.
    const page = pageIn(body);
    return isStorablePage(page) ? { site, page } : NOT_A_PAGE;
  },
  async write(sql, items) {
    const kept = [];
    for (const { site, page } of items) {
      const added = await sql.run(
        `INSERT INTO "PageName" ("siteKey", "hash", "path")
         SELECT "siteKey", "hash", ? FROM "PageTotal" WHERE "siteKey" = ? AND "hash" = ? ON CONFLICT DO NOTHING`,
        [page, site.key, hashPage(page)],
      );
      kept.push(added > 0);
    }
    return kept;
  },
};
