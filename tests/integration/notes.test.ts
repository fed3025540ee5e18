import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { MAX_NOTE_LENGTH, MAX_NOTES } from '@/lib/common/note-limits';
import { DATABASES, openApp, type App } from '@/tests/support/app';
import { withCell } from '@/tests/support/dumps';
import { download, upload } from '@/tests/support/imports';

const CASES = DATABASES.flatMap((database) => [
  { database, kind: 'site', table: 'SiteChartNote' },
  { database, kind: 'bot', table: 'BotChartNote' },
]);

describe.each(CASES)('the notes of a $kind on $database', ({ database, kind, table }) => {
  let app: App;
  let added = 0;
  beforeAll(async () => void (app = await openApp({ database })));
  afterAll(() => app.close());

  async function addOwner() {
    const name = `owner${++added}`;
    const { id } = await app.api.post(`/${kind}s`, kind === 'site' ? { domain: `${name}.example` } : { id: name });
    const base = `/${kind}s/${id}`;
    const remove = () => app.api.delete(base, { confirm: kind === 'site' ? `${name}.example` : name });
    return { base, notes: `${base}/notes`, remove };
  }
  const texts = async (path: string) => (await app.api.get(path)).rows.map(({ text }) => text);

  test('are added, listed by date and deleted', async () => {
    const [{ notes }, other] = [await addOwner(), await addOwner()];
    const launch = await app.api.send('POST', notes, { date: '2025-03-09', text: ' Launch\r\nday\t ' });
    expect(launch).toMatchObject({ status: 201, body: { date: '2025-03-09', text: 'Launch day' } });
    await app.api.post(notes, { date: '2030-01-01', text: '计划 🎉' });
    await app.api.post(notes, { date: '2025-03-09', text: '=1+1, "later"' });
    await app.api.post(notes, { date: '2019-01-01', text: 'Long ago' });

    expect(await texts(notes)).toEqual(['Long ago', 'Launch day', '=1+1, "later"', '计划 🎉']);
    expect(await texts(`${notes}?from=2025-03-09&to=2025-03-09`)).toHaveLength(2);
    expect(await texts(other.notes)).toEqual([]);
    expect(await app.api.get(`${notes}?format=csv`)).toContain(`,2025-03-09,"'=1+1, ""later"""`);

    expect((await app.api.send('DELETE', `${other.notes}/${launch.body.id}`)).status).toBe(404);
    await app.api.delete(`${notes}/${launch.body.id}`);
    expect((await app.api.send('DELETE', `${notes}/${launch.body.id}`)).status).toBe(404);
    expect(await texts(notes)).not.toContain('Launch day');
  });

  test('bad input is refused with its field', async () => {
    const { notes } = await addOwner();
    for (const [field, value] of [
      ['date', '2025-02-30'],
      ['date', '1969-12-31'],
      ['date', '9999-01-01'],
      ['date', undefined],
      ['text', ' \n'],
      ['text', 'x'.repeat(MAX_NOTE_LENGTH + 1)],
    ] as const) {
      const { status, body } = await app.api.send('POST', notes, { date: '2025-03-09', text: 'a', [field]: value });
      expect([status, body.error.details.fields[0].path]).toEqual([400, [field]]);
    }
    expect((await app.api.send('GET', `${notes}?from=2025-03-02&to=2025-03-01`)).status).toBe(400);
    expect((await app.api.send('DELETE', `${notes}/%00`)).status).toBeOneOf([400, 404]);
    expect((await app.api.send('GET', `/${kind}s/nobody/notes`)).status).toBe(404);
    expect(await texts(notes)).toEqual([]);
  });

  test('the limit holds when several come at once', async () => {
    const { notes } = await addOwner();
    const { id } = await app.api.post(notes, { date: '2025-03-09', text: 'a' });
    const owner = kind === 'site' ? '"siteKey"' : '"botId"';
    await app.db.transaction(async (sql) => {
      const copy = `INSERT INTO "${table}" (${owner}, "id", "day", "text", "createdAt")
        SELECT ${owner}, CAST(? AS TEXT), "day", "text", "createdAt" FROM "${table}" WHERE "id" = ?`;
      for (let count = 1; count < MAX_NOTES - 2; count++) await sql.run(copy, [`copy${count}`, id]);
    });
    const replies = await Promise.all(
      [1, 2, 3, 4].map(() => app.api.send('POST', notes, { date: '2025-03-09', text: 'b' })),
    );
    expect(replies.map(({ status }) => status).sort()).toEqual([201, 201, 409, 409]);
  });

  test('a share link reads them and cannot change them', async () => {
    const { base, notes } = await addOwner();
    const note = await app.api.post(notes, { date: '2025-03-09', text: 'Launch' });
    const share = (await app.api.post(`${base}/shares`, {})).url.split('/').at(-1);
    expect(await (await app.fetch(`/api/v1${notes}?share=${share}`)).json()).toEqual({ rows: [note] });
    expect((await app.fetch(`/api/v1${notes}/${note.id}?share=${share}`, { method: 'DELETE' })).status).toBe(403);
  });

  test('they go with their owner, and come back with its archive', async () => {
    const { base, notes, remove } = await addOwner();
    const note = await app.api.post(notes, { date: '2199-12-31', text: '上线' });
    const archive = await download(app, `${base}/archive`);
    await remove();
    expect(await app.db.query(`SELECT 1 FROM "${table}" WHERE "id" = ?`, [note.id])).toEqual([]);

    const damaged = await upload(app, '/archives', withCell(archive, table, 'text', 'a\u202eb'));
    expect(damaged.body.error.message).toContain(`${table}.text`);
    expect((await upload(app, '/archives', archive)).status).toBe(201);
    expect(await app.api.get(notes)).toEqual({ rows: [note] });
  });
});
