import { describe, expect, onTestFinished, test } from 'vitest';
import { limitPages, MAX_EARLY_PAGES } from '@/lib/sites/intake/page-limit';
import { OTHER_PAGES } from '@/lib/sites/model/counters';
import { requireSite } from '@/lib/sites/store/records';
import { DATABASES, openApp } from '@/tests/support/app';
import { sendReport } from '@/tests/support/reports';

const TODAY = 20_157;
const MADE_UP = Array.from({ length: MAX_EARLY_PAGES }, (_, index) => 2 ** 32 - 1 - index);

describe.each(DATABASES)('pages in messages other than reports, on %s', (database) => {
  test('only so many pass before their first report, and counted pages always do', async () => {
    const app = await openApp({ database });
    onTestFinished(() => app.close());
    const site = await requireSite(app.db, (await app.api.post('/sites', { domain: 'blog.example' })).id);
    const other = await requireSite(app.db, (await app.api.post('/sites', { domain: 'other.example' })).id);
    const limit = async (hashes: number[], day = TODAY, of = site) => {
      const messages = hashes.map((hash) => ({ site: of, day, hash }));
      return (await app.db.transaction((sql) => limitPages(sql, messages))).map(({ hash }) => hash);
    };
    await sendReport(app, site, { pageHash: 1 });

    expect(await limit([OTHER_PAGES])).toEqual([OTHER_PAGES]);
    expect(await limit([...MADE_UP, 2, 1, 2])).toEqual([...MADE_UP, OTHER_PAGES, 1, OTHER_PAGES]);
    expect(await limit([3, ...MADE_UP])).toEqual([OTHER_PAGES, ...MADE_UP]);
    expect(await limit([3], TODAY, other)).toEqual([3]);

    await sendReport(app, site, { pageHash: MADE_UP[0] });
    expect(await limit([3, 4])).toEqual([3, OTHER_PAGES]);

    expect(await limit([4], TODAY + 2)).toEqual([4]);
    expect(await app.db.query('SELECT "hash" FROM "EarlyPage" WHERE "siteKey" = ?', [site.key])).toEqual([{ hash: 4 }]);
  });
});
