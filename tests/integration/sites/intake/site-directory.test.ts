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

  test('forgets one site at once, and leaves the version of the others', async () => {
    const [site, other] = [await addSite(), await addSite()];
    const directory = createSiteDirectory(app.db);
    await directory.find(site.id);
    await updateSite(app.db, site, { name: 'Renamed' }, 0);
    directory.forget(site.id);
    expect(await directory.find(site.id)).toMatchObject({ name: 'Renamed' });
    expect([site.id, other.id].map(directory.version)).toEqual([1, 0]);
  });
});
