import fc from 'fast-check';
import { expect, test } from 'vitest';
import { BOT_DEFAULTS } from '@/lib/bots/model/bot';
import { createHasher } from '@/lib/bots/model/hasher';
import { decodeSketch } from '@/lib/bots/store/sketch/codec';
import { addElements, emptyRegisters } from '@/lib/bots/store/sketch/registers';
import { formatDay } from '@/lib/common/calendar';
import { readUsers } from '@/lib/transfer/bot-users/read-users';
import { openUserTable } from '@/lib/transfer/bot-users/user-table';
import { HeldFile } from '@/lib/transfer/files/held-file';

const DAY = 86_400_000;
const now = Date.parse('2025-03-10T12:00:00Z');
const today = Math.floor(now / DAY);
const hasher = createHasher('a secret');
const bot = { ...BOT_DEFAULTS, id: 'bot', keepLifetime: true, simulated: false, keptFromDay: 0, keptFromMonth: 0 };

async function read(text: string) {
  const table = await openUserTable(new HeldFile(Buffer.from(text)), 'users.csv', 'utf-8');
  return readUsers(table, { bot, hasher, now, dateOrder: undefined });
}

const DATE_FORMS = [
  formatDay,
  (day: number) => `${formatDay(day)} 13:00:00`,
  (day: number) => `${formatDay(day + 1)}T01:00:00+03:00`,
  (day: number) => (day * DAY) / 1000,
  (day: number) => day * DAY + 1,
];

const user = fc.record({
  id: fc.integer({ min: 1, max: 2 ** 52 }),
  firstDay: fc.oneof(fc.integer({ min: today - 100, max: today }), fc.integer({ min: today - 2_000, max: today })),
  stay: fc.nat(400),
  name: fc.string({ unit: 'grapheme' }),
  form: fc.constantFrom(...DATE_FORMS),
});

test('on any day that is kept, an import knows just those who first came before it', async () => {
  const tables = [fc.array(user, { minLength: 1 }), fc.constantFrom(',', ';', '\t', '|'), fc.nat(90)] as const;
  const property = fc.asyncProperty(...tables, async (users, separator, daysAgo) => {
    const rows = users.map(({ id, firstDay, stay, name, form }) => [
      `"${name.replaceAll('"', '""')}"`,
      id,
      form(firstDay),
      form(Math.min(today, firstDay + stay)),
    ]);
    const lines = [['name', 'user_id', 'first_seen', 'last_seen'], ...rows].map((cells) => cells.join(separator));
    const { sketches } = await read(lines.join('\n'));

    const day = today - daysAgo;
    const expected = emptyRegisters();
    const earlier = users.filter(({ firstDay }) => firstDay < day);
    addElements(
      expected,
      earlier.map(({ id }) => hasher.pseudonym(bot.id, String(id))),
    );
    const known = decodeSketch(...sketches.filter(({ firstDay }) => firstDay < day).map(({ bytes }) => bytes));
    expect(Buffer.compare(known, expected)).toBe(0);
  });
  await fc.assert(property);
});

test('whatever is under the header is read, or refused with a cause', async () => {
  const piece = fc.oneof(fc.string(), fc.constantFrom(',', '\n', '"', '5123456789', '2024-05-01', '03/04/24', 'NULL'));
  const property = fc.asyncProperty(fc.array(piece), async (pieces) => {
    const outcome = await read(`user_id,first_seen,channel\n${pieces.join('')}`).catch((error) => error);
    if (outcome instanceof Error) expect(outcome).toMatchObject({ status: 422, details: { line: expect.any(Number) } });
    else expect(outcome.summary.users).toBeLessThanOrEqual(outcome.summary.rows);
  });
  await fc.assert(property);
});
