/** The names that browsers send, once asked, on a site with `learnPaths`. */
import { Refusal } from '@/lib/common/refusal';
import { isStorablePage } from '@/lib/sites/model/page-name';
import type { Site } from '@/lib/sites/model/site';
import { nameCountedPage } from '@/lib/sites/store/names';
import type { MessageKind } from './intake';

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
    for (const { site, page } of items) kept.push(await nameCountedPage(sql, site.key, page));
    return kept;
  },
};
