import { gunzipSync, gzipSync } from 'node:zlib';
import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { MAX_APPLIED_IMPORTS, MAX_UNDONE_IMPORTS } from '@/lib/bots/model/imports';
import { rollUpBots } from '@/lib/bots/rollup/jobs';
import { addBot, BOT_STORES, message, messages, useBotApp } from '@/tests/support/bots';
import { download, upload, zipOf } from '@/tests/support/imports';

const [A, B, C] = [5_123_456_789, 5_123_456_790, 5_123_456_791];
const on = (date: string) => ({ at: `${date}T10:00Z` });
const table = (...rows: unknown[][]) => ['user_id,first_seen,last_seen,channel', ...rows].join('\n');

async function importingBot(app, settings = {}) {
  const bot = await addBot(app, settings);
  const sendFile = (file: string | Uint8Array, query = '') => upload(app, `${bot.path}/imports?${query}`, file);
  return {
    ...bot,
    sendFile,
    async import(file: string | Uint8Array, query = '') {
      const { status, body } = await sendFile(file, query);
      if (status !== 201) throw new Error(`${status}: ${body.error.message}`);
      return body;
    },
    undo: ({ id }) => app.api.delete(`${bot.path}/imports/${id}`),
    imports: async () => (await app.api.get(`${bot.path}/imports`)).rows,
    newUsers: async (from: string, to = from) => (await bot.stats(from, to)).days.map((day) => day.newUsers?.value),
  };
}

describe.each(BOT_STORES)('importing a bot’s users on $store with $database', (stores) => {
  const context = useBotApp(stores);
  const runJobOn = (date: string) => (context.app.setTime(`${date}T12:00Z`), rollUpBots(context.app.runtime.bots));
  const sketchRows = (botId: string) => context.app.db.prisma.botImportSketch.count({ where: { botId } });

  test('they are not new on days that were rolled up, nothing else changes, and undo puts that back', async () => {
    const bot = await importingBot(context.app);
    await bot.updates([...messages(1, 3, on('2025-03-08')), ...messages(3, 6, on('2025-03-09'))]);
    const before = await bot.stats('2025-03-01', '2025-03-10');
    const file = table([1, '2023-05-01'], [4, '2025-03-01'], [5, '2025-03-09'], [99, '2025-03-08']);

    const first = await bot.import(file, 'fileName=users.csv');
    expect(first).toMatchObject({
      state: 'applied',
      fileName: 'users.csv',
      summary: { rows: 4, users: 4, firstSeen: { from: '2023-05-01', to: '2025-03-09' } },
    });
    // User 5 did first come on the 9th, and user 99 was never counted.
    expect(await bot.newUsers('2025-03-08', '2025-03-09')).toEqual([2, 2]);
    const after = await bot.stats('2025-03-01', '2025-03-10');
    expect(after).toMatchObject({ users: 6, events: 7, userDays: 7, firstEventOn: '2025-03-08' });

    const second = await bot.import(file);
    expect(await bot.stats('2025-03-01', '2025-03-10')).toEqual(after);
    await bot.undo(first);
    expect(await bot.stats('2025-03-01', '2025-03-10')).toEqual(after);
    await bot.undo(second);
    expect(await bot.stats('2025-03-01', '2025-03-10')).toEqual(before);
    expect(await bot.imports()).toMatchObject([second, first].map(({ id }) => ({ id, state: 'undone' })));
    expect(await sketchRows(bot.id)).toBe(0);
  });

  test('an import before the first event makes up none, and holds for late events', async () => {
    const bot = await importingBot(context.app, { keepLifetime: true });
    await bot.import(table([1, '2024-01-01'], [2, '2025-03-05']));
    expect(await bot.stats()).toMatchObject({
      users: 0,
      events: 0,
      firstEventOn: null,
      lifetimeUsers: { value: 2 },
      lifetimeSince: '2024-01-01',
    });
    await bot.updates([message(1, on('2025-03-05')), message(2, on('2025-03-05')), ...messages(1, 3)]);
    expect([await bot.newUsers('2025-03-05'), await bot.newUsers('2025-03-10')]).toEqual([[1], [1]]);
  });

  test('a channel’s imported users are found among a range’s users and payers, and add no start', async () => {
    const bot = await importingBot(context.app, {
      retentionDays: 35,
      channelRules: [{ match: 'prefix', payload: 'ad_' }],
    });
    const channels = ['ad_spring', 'spring', 'spring', 'blog', ''];
    const record = await bot.import(table(...channels.map((name, at) => [at + 1, '2024-01-01', '', name])));
    await bot.import(table([3, '2024-01-01', '', 'spring']));
    await bot.updates([message(3, on('2025-03-01')), ...messages(1, 2), message(9)]);
    await bot.events([2, 9].map((user) => ({ id: user, user, amount: 5, currency: 'USD' })));
    const rows = async () => (await bot.get('imported-channels')).rows;
    expect(await rows()).toMatchObject([
      { name: 'spring', users: 3, active: 2, activeMargin: 0, payers: 1 },
      { name: 'blog', users: 1, active: 0, payers: 0 },
    ]);
    expect(await bot.rows('channel')).toEqual([]);

    await bot.undo(record);
    await runJobOn('2025-05-01');
    expect(await rows()).toMatchObject([
      { name: 'spring', users: 1, active: null, activeMissing: 'expired', payers: null, payersMissing: 'expired' },
    ]);
  });

  test('users are kept for as long as the month they were last seen in', async () => {
    const bot = await importingBot(context.app, { retentionDays: 35, retentionMonths: 3 });
    const { summary } = await bot.import(
      table(
        [1, '2020-01-01', '2024-11-30'],
        [2, '2020-01-01', '2024-12-01'],
        [3, '2020-01-01', ''],
        [4, '2025-02-20', '2025-02-21'],
        [5, '2025-02-20', '2025-03-01'],
      ),
    );
    expect(summary).toMatchObject({ rows: 4, skippedRows: { expired: 1 } });
    await runJobOn('2025-06-15');
    await bot.updates(messages(1, 5, on('2025-06-15')));
    expect(await bot.newUsers('2025-06-15')).toEqual([3]);
    await runJobOn('2025-07-01');
    expect(await sketchRows(bot.id)).toBe(0);
  });

  test('with keepLifetime all of them stay, until the import is undone or the setting is turned off', async () => {
    const bot = await importingBot(context.app, { keepLifetime: true });
    const lifetime = async () => (await bot.stats()).lifetimeUsers.value;
    const undone = await bot.import(table([1, '2016-01-01', '2017-01-01']));
    await bot.import(table([2, '2016-01-01', '2018-01-01'], [3, '2016-01-01', '2025-03-01']));
    await runJobOn('2026-03-10');
    expect(await lifetime()).toBe(3);
    await bot.undo(undone);
    expect(await lifetime()).toBe(2);
    await context.app.api.patch(bot.path, { keepLifetime: false });
    await context.app.api.patch(bot.path, { keepLifetime: true });
    expect(await lifetime()).toBe(1);
  });
});

describe('files of a bot’s users', () => {
  const context = useBotApp({ store: 'embedded' });
  const ROWS = `${A},2024-05-01 10:00:00\n${B},2025-03-10 09:00:00\n`;
  const CSV = `user_id,first_seen\n${ROWS}`;

  test.each([
    ['psql --csv', `user_id,first_seen,last_seen\n${A},2024-05-01 10:00:00.123456+00,\n${B},2025-03-10 12:00:00+03,\n`],
    ['psql’s COPY', `user_id\tfirst_seen\tlast_seen\n${A}\t2024-05-01\t\\N\n${B}\t2025-03-10\t\\N\n`],
    [
      'psql’s table',
      `  user_id   | first_seen\n------------+-----------\n ${A} | 2024-05-01\n ${B} | 2025-03-10\n(2 rows)\n`,
    ],
    ['sqlite3', `id|name|created_at\n${A}|Ann|1714557600\n${B}|Bo|1741597200\n`],
    ['mysql --batch', `tg_id\tjoined_at\tlast_active\n${A}\t2024-05-01\tNULL\n${B}\t2025-03-10\t0000-00-00 00:00:00\n`],
    [
      'mysql’s table',
      `+----+----+\n| user_id | first_seen |\n+----+----+\n| ${A} | 2024-05-01 |\n| ${B} | 2025-03-10 |\n+----+----+\n2 rows in set (0.00 sec)\n`,
    ],
    ['pandas', `,user_id,first_seen,last_seen\n0,${A}.0,2024-05-01 10:00:00+00:00,NaT\n1,${B}.0,2025-03-10,NaT\n`],
    ['Python’s time.time()', `user_id,first_seen\n${A},1714557600.25\n${B},1741597200.5\n`],
    ['Excel in German', `\uFEFFUser ID;First Seen\r\n5.123.456.789;01.05.2024 10:00\r\n${B};10.03.2025 09:00\r\n`],
    ['Excel in Chinese', iconv.encode(`用户ID,昵称,注册时间\r\n${A},张三,2024/5/1\r\n${B},李四,2025/3/10\r\n`, 'gbk')],
    ['a table with its own keys', `user_id,telegram_id,first_seen\n1,${A},2024-05-01\n2,${B},2025-03-10\n`],
    ['JSON', JSON.stringify([A, B].map((userId, at) => ({ userId, firstSeen: [1714557600000, 1741597200000][at] })))],
    ['NDJSON', `{"user_id":${A},"first_seen":"2024-05-01T10:00:00Z"}\n{"user_id":"${B}","first_seen":"2025-03-10"}\n`],
    [
      'mongoexport',
      [A, B]
        .map((id, at) =>
          JSON.stringify({
            _id: { $oid: `65f0a1b2c3d4e5f60718293${at}` },
            id,
            createdAt: { $date: ['2024-05-01T10:00:00Z', '2025-03-10T09:00:00Z'][at] },
          }),
        )
        .join('\n'),
    ],
    ['mongoexport, with Telegram’s id as the key', `_id,created_at\n${ROWS}`],
    [
      'Go’s times',
      `user_id,first_seen\n${A},2024-05-02 01:00:00.123456789 +0300 MSK m=+0.01\n${B},2025-03-10 12:00:00 +0400 +04\n`,
    ],
    [
      'JavaScript’s times',
      `user_id,first_seen\n${A},Thu May 02 2024 01:00:00 GMT+0300 (Moscow Standard Time)\n${B},Mon Mar 10 2025 17:00:00 GMT+0800 (中国标准时间)\n`,
    ],
    ['a table in Markdown’s fence', `\`\`\`csv\n${CSV}\`\`\`\n`],
    ['Telegram’s ids beside their chats', `user_id,first_seen,chat_id\n${A},2024-05-01,${A}\n${B},2025-03-10,-100\n`],
    ['gzip', gzipSync(CSV)],
    ['a zip', zipOf({ 'users.csv': CSV, 'notes.txt': 'nothing' })],
  ])('%s', async (name, file) => {
    const bot = await importingBot(context.app);
    const { summary } = await bot.import(file, name.includes('German') ? 'dateOrder=dmy' : '');
    expect(summary).toMatchObject({ rows: 2, users: 2, firstSeen: { from: '2024-05-01', to: '2025-03-10' } });
    await bot.updates([A, B, C].map((user) => message(user)));
    expect(await bot.newUsers('2025-03-10')).toEqual([2]);
  });

  test('a time falls on a day of the bot’s zone, and is in UTC unless it says otherwise', async () => {
    const bot = await importingBot(context.app, { timeZone: 'Asia/Shanghai' });
    const { summary } = await bot.import(table([A, '2025-03-01T23:00:00+08:00'], [B, '2025-03-05 23:00:00']));
    expect(summary.firstSeen).toEqual({ from: '2025-03-01', to: '2025-03-06' });
  });

  test('rows without a user are skipped, one without a date is known from the start, and ids may be text', async () => {
    const bot = await importingBot(context.app);
    const file = table(
      ['u-1', 'NULL'],
      ['u-1', '2024-01-01'],
      ['u-2', ''],
      ['', '2024-01-01'],
      [-100123, '2024-01-01'],
    );
    expect((await bot.import(file)).summary).toMatchObject({
      rows: 3,
      users: 2,
      undatedRows: 2,
      skippedRows: { noId: 1, group: 1, expired: 0 },
    });
    await bot.events(['u-1', 'u-2', 'u-3'].map((user) => ({ id: user, user })));
    expect(await bot.newUsers('2025-03-10')).toEqual([1]);
  });

  test.each([
    ['', 'emptyFile', undefined],
    ['user_id,first_seen\n', 'noUsers', undefined],
    [`${A},Secret,2024-05-01\n`, 'noUserColumn', undefined],
    [`user_id,Secret\n${A},x\n`, 'noFirstSeenColumn', 1],
    [`${CSV}5.12E+09,2024-05-01\n`, 'roundedUserId', 4],
    [`user_id;first_seen\n5,12346E+09;2024-05-01\n`, 'roundedUserId', 2],
    ['id,created_at\n1,2024-05-01\n', 'rowNumber', 2],
    ['id,created_at\n10000,2024-05-02\n9999,2024-05-01\n', 'rowNumber', 3],
    [`user_id,chat_id,created_at\n1,${A},2024-05-01\n`, 'rowNumber', 2],
    [`user_id,chat_id,created_at\n550e8400-e29b-41d4,${A},2024-05-01\n`, 'notUserId', 2],
    [`user_id|first_seen|name|source\n${A}|2024-05-01|Ann|Secret|\n`, 'tooManyCells', 2],
    [`${CSV}Secret,2024-05-01\n`, 'notUserId', 4],
    ['user_id,first_seen\n@Secret,2024-05-01\n', 'notUserId', 2],
    [`user_id,name,first_seen\n${A},Ann,Secret\n`, 'notDate', 2],
    [`user_id,name,first_seen\n${A},Ann, Secret,2024-05-01\n`, 'tooManyCells', 2],
    [`user_id,name,first_seen\n${A},Secret\n`, 'tooFewCells', 2],
    [`user_id\tname\tfirst_seen\n${A}\t"Secret\t2024-05-01\n${B}\tBo"\t2024-05-01\n`, 'openQuote', 2],
    [`user_id,first_seen\n${A},03/04/2024\n`, 'ambiguousDate', 2],
    [`user_id,first_seen\n${A},2026-01-01\n`, 'futureDate', 2],
    [`user_id,first_seen,user_id\n${A},2024-01-01,${B}\n`, 'repeatedColumn', 1],
    [zipOf({ 'xl/workbook.xml': '' }), 'workbook', undefined],
    [`SQLite format 3\0\x10\0\nCREATE TABLE users(id,user_id,first_seen,name)\nSecret`, 'database', undefined],
    [gzipSync('PRAGMA foreign_keys=OFF;\nCREATE TABLE users(id,user_id,first_seen,name);'), 'database', undefined],
    ['--\n-- PostgreSQL database dump\n--\n', 'database', undefined],
    ['PGDMP\x01\x0e', 'database', undefined],
    ['-- MySQL dump 10.13\n', 'database', undefined],
    ['/*M!999999\\- enable the sandbox mode */ \n-- MariaDB dump 10.19\n', 'database', undefined],
    [zipOf({ 'a.csv': CSV, 'b.csv': CSV }), 'severalUserTables', undefined],
  ])('refusal %#: the cause and line are given, and nobody’s name', async (file, cause, line) => {
    const bot = await importingBot(context.app);
    const { status, body } = await bot.sendFile(file);
    expect([status, body.error.details.cause, body.error.details.line]).toEqual([422, cause, line]);
    expect(JSON.stringify(body)).not.toContain('Secret');
    expect(await bot.imports()).toEqual([]);
  });

  test('a row’s number is quoted, as it names nobody', async () => {
    const bot = await importingBot(context.app);
    const { body } = await bot.sendFile('id,created_at\n17,2024-05-01\n');
    expect(body.error.message).toContain('"17" looks like a row’s number');
  });

  test('a table with no dates is told to add an empty column, which works', async () => {
    const bot = await importingBot(context.app);
    for (const file of [`telegram_id\n${A}\n`, `telegram_id,name\n${A},Ann\n`]) {
      expect((await bot.sendFile(file)).body.error.message).toContain('If you have no dates');
    }
    expect((await bot.import(`telegram_id,first_seen\n${A},\n`)).summary).toMatchObject({ users: 1, undatedRows: 1 });
  });

  test('no id, pseudonym or other column is stored', async () => {
    const bot = await importingBot(context.app);
    await bot.import(`user_id,first_seen,nickname,channel\n${A},2024-05-01,Secret,ads\n${B},2024-05-01,,ref_${A}\n`);
    const stored = gunzipSync(await download(context.app, `${bot.path}/archive`)).toString();
    expect(stored).toContain('"ads"');
    const pseudonym = context.app.runtime.bots.hasher.pseudonym(bot.id, String(A));
    for (const text of [String(A), pseudonym, 'Secret', 'nickname']) expect(stored).not.toContain(text);
  });

  test.each(['start_param', 'Start payload', 'deepLink'])('%s is stored only by a rule', async (heading) => {
    const bot = await importingBot(context.app, { channelRules: [{ match: 'prefix', payload: 'ad_' }] });
    const rows = [`${A},2024-05-01,ad_spring`, `${B},2024-05-01,login_Secret`, `${C},2024-05-01,`];
    const { summary } = await bot.import([`user_id,first_seen,${heading}`, ...rows].join('\n'));
    expect(summary).toMatchObject({ rows: 3, channels: 1, otherChannelRows: 1 });
    const stored = gunzipSync(await download(context.app, `${bot.path}/archive`)).toString();
    expect(stored).toContain('"spring"');
    expect(stored).not.toContain('Secret');
  });

  test('the largest channels keep their names, however late they come, and sketches stay few', async () => {
    const bot = await importingBot(context.app, { channelRules: [{ match: 'prefix', payload: 'ad_' }] });
    const day = (back: number) => new Date(Date.parse('2025-03-10') - back * 86_400_000).toISOString();
    const codes = Array.from({ length: 700 }, (_, at) => [A + at, day(at), day(Math.floor(at / 2)), `ref${at}`]);
    const late = [1, 2].map((user) => [user, day(0), day(0), user === 1 ? 'ad_spring' : 'spring']);
    expect((await bot.import(table(...codes, ...late))).summary).toMatchObject({ channels: 50, otherChannelRows: 651 });
    const { botImportSketch } = context.app.db.prisma;
    expect(await botImportSketch.count({ where: { botId: bot.id, channel: 'spring' } })).toBe(1);
    // One for each of the 91 days kept, and at most two for each of 13 months.
    expect(await botImportSketch.count({ where: { botId: bot.id, channel: '' } })).toBeLessThanOrEqual(91 + 26);
  });

  test('a bot keeps so many imports, and so many records of undone ones', async () => {
    const bot = await importingBot(context.app);
    for (let count = 0; count < MAX_APPLIED_IMPORTS; count++) await bot.import(CSV);
    expect(await bot.sendFile(CSV)).toMatchObject({ status: 409, body: { error: { code: 'limit_reached' } } });
    for (const record of await bot.imports()) await bot.undo(record);
    await bot.undo(await bot.import(CSV));
    expect(await bot.imports()).toHaveLength(MAX_UNDONE_IMPORTS);
    await expect(bot.undo({ id: 'unknown' })).rejects.toThrow(/404/);
  });
});
