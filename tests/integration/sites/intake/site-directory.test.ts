import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { createSiteDirectory } from '@/lib/sites/intake/site-directory';
import { createSite, updateSite } from '@/lib/sites/store/records';
import { DATABASES, openApp, type App } from '@/tests/support/app';

describe.each(DATABASES)('the site directory on %s', (database) => {
  let app: App;
  beforeEach(async () => void (app = await openApp({ database })));
  afterEach(async () => {
    vi.restoreAllMocks();
    await app.close();
  });

  const addSite = (settings = {}) => createSite(app.db, { domain: 'example.com', ...settings }, 0);

  test('reads the sites in use together once a second, and so sees the changes of other instances', async () => {
    const sites = [await addSite(), await addSite(), await addSite()];
    const now = vi.spyOn(performance, 'now').mockReturnValue(0);
    const db = { query: vi.fn(app.db.query) };
    const directory = createSiteDirectory(db);
    const names = () => Promise.all(sites.map(async ({ id }) => (await directory.find(id))?.name));
    await names();
    await updateSite(app.db, sites[1], { name: 'Renamed' }, 0);
    db.query.mockClear();
    expect(await names()).toEqual([null, null, null]);
    now.mockReturnValue(1_000);
    expect(await names()).toEqual([null, 'Renamed', null]);
    expect(db.query).toHaveBeenCalledOnce();
  });

  test('keeps neither a miss nor a failure', async () => {
    const db = { query: vi.fn(app.db.query) };
    const directory = createSiteDirectory(db);
    expect(await directory.find('later')).toBeNull();
    await addSite({ id: 'later' });
    db.query.mockRejectedValueOnce(new Error('Down'));
    await expect(directory.find('later')).rejects.toThrow('Down');
    expect(await directory.find('later')).toMatchObject({ id: 'later' });
  });

  test('a change to one site leaves the version of the others, until too many have changed', () => {
    const directory = createSiteDirectory(app.db);
    const changed = (change) => {
      const before = ['a', 'b'].map(directory.version);
      change();
      return ['a', 'b'].map((id, index) => directory.version(id) > before[index]);
    };
    expect(changed(() => directory.forget('a'))).toEqual([true, false]);
    expect(changed(() => directory.forget())).toEqual([true, true]);
    expect(changed(() => Array.from({ length: 1_001 }, (_, id) => directory.forget(`x${id}`)))).toEqual([true, true]);
  });
});
