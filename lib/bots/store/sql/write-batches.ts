/** What the Lua script does in Redis, done in one transaction of the database. */
import { hasBit, NO_BITS, setBit } from '@/lib/bots/store/bitmap';
import { NAME_CAPS, OTHER, type NamedFacet } from '@/lib/bots/model/bot';
import { changeSketch, insertRows, readDayCounts, readMarks, writeMarks, type HistoryWrite, type Mark } from './rows';
import { MARK_LIFETIME_MS } from '@/lib/bots/model/retention';
import { decodeSketch, encodeSketch } from '@/lib/bots/store/sketch/codec';
import { addElement, emptyRegisters, estimate, type Registers } from '@/lib/bots/store/sketch/registers';
import { daySketch, MAX_AUDIT_SAMPLE, splitField, type Effect, type Entry } from '@/lib/bots/store/sketch-store';
import type { CounterTable } from '@/lib/db/database';

const COUNTS: CounterTable = { name: 'BotCount', keys: ['botId', 'facet', 'day', 'name'], counts: ['count'] };

/** Sets the marks, and resolves to the entries whose mark was not set before, in order. */
async function markEntries(write: HistoryWrite, entries: readonly Entry[], now: number): Promise<Set<Entry>> {
  const marks = await readMarks(write.sql, write.botId, [...new Set(entries.map(({ markName }) => markName))], now);
  const changed = new Map<string, Mark>();
  const fresh = new Set<Entry>();
  for (const entry of entries) {
    const { markName: name, markBit } = entry;
    const bits = (changed.get(name) ?? marks.get(name))?.bits ?? NO_BITS;
    if (hasBit(bits, markBit)) continue;
    changed.set(name, { name, bits: setBit(bits, markBit), expiresAt: now + MARK_LIFETIME_MS });
    fresh.add(entry);
  }
  await writeMarks(write, [...changed.values()]);
  return fresh;
}

/** One day's additions, with its names held to their caps. */
class DayChanges {
  readonly counts = new Map<string, number>();
  /** Pseudonyms by channel; under the empty name, all of them. */
  readonly users = new Map<string, Set<string>>();
  private readonly names = new Map<string, Set<string>>(Object.keys(NAME_CAPS).map((facet) => [facet, new Set()]));
  private readonly cappedFields = new Map<Effect, string[]>();

  constructor(saved: readonly { facet: string; name: string }[]) {
    for (const { facet, name } of saved) if (name !== OTHER) this.names.get(facet)?.add(name);
  }

  private capped(facet: string, name: string): string {
    const names = this.names.get(facet);
    if (!names || name === OTHER || names.has(name)) return name;
    if (names.size >= NAME_CAPS[facet as NamedFacet]) return OTHER;
    names.add(name);
    return name;
  }

  private addUser(channel: string, pseudonym: string): void {
    this.users.set(channel, (this.users.get(channel) ?? new Set<string>()).add(pseudonym));
  }

  count(field: string, amount: number): void {
    if (amount) this.counts.set(field, (this.counts.get(field) ?? 0) + amount);
  }

  add({ effect, pseudonym }: Entry): void {
    let fields = this.cappedFields.get(effect);
    if (!fields) {
      fields = effect.fields.map(splitField).map(([facet, name]) => `${facet}:${this.capped(facet, name)}`);
      this.cappedFields.set(effect, fields);
    }
    for (const field of fields) this.count(field, effect.amount);
    if (!pseudonym) return;
    this.addUser('', pseudonym);
    if (effect.channel) this.addUser(this.capped('channel', effect.channel), pseudonym);
  }
}

function addAll(registers: Registers, pseudonyms: Iterable<string>): boolean {
  let hasChanged = false;
  for (const pseudonym of pseudonyms) hasChanged = addElement(registers, pseudonym) || hasChanged;
  return hasChanged;
}

async function addToAudit({ sql, botId }: HistoryWrite, pseudonyms: readonly string[], now: number): Promise<void> {
  const [audit] = await sql.query<{ exact: number; sketch: Uint8Array | null }>(
    'SELECT "exact", "sketch" FROM "BotAudit" WHERE "botId" = ? AND "endsAt" > ?',
    [botId, now],
  );
  if (!audit) return;
  // Without a sketch, the numbers are from a sample that Redis held.
  let exact = audit.sketch ? audit.exact : 0;
  const taken = pseudonyms.slice(0, Math.max(0, MAX_AUDIT_SAMPLE - exact));
  const rows = taken.map((pseudonym) => [botId, pseudonym]);
  const added = await insertRows(sql, '"BotAuditMember" ("botId", "pseudonym")', rows, 'DO NOTHING');
  if (!added) return;
  exact += added;
  const registers = audit.sketch ? decodeSketch(audit.sketch) : emptyRegisters();
  addAll(registers, taken);
  await sql.run('UPDATE "BotAudit" SET "exact" = ?, "estimate" = ?, "sketch" = ? WHERE "botId" = ?', [
    exact,
    estimate(registers),
    encodeSketch(registers),
    botId,
  ]);
}

/** Resolves to the number of duplicates in each batch. */
export async function writeBatches(
  write: HistoryWrite,
  batches: readonly (readonly Entry[])[],
  now: number,
): Promise<number[]> {
  const { sql, botId } = write;
  const entries = batches.flat();
  const fresh = await markEntries(write, entries, now);

  const days = new Map<number, DayChanges>();
  for (const entry of entries) {
    const { day, duplicateAmount } = entry.effect;
    let changes = days.get(day);
    if (!changes)
      days.set(day, (changes = new DayChanges(await readDayCounts(sql, botId, day, Object.keys(NAME_CAPS)))));
    if (fresh.has(entry)) changes.add(entry);
    else changes.count('total:duplicates', duplicateAmount);
  }

  for (const [day, { counts, users }] of days) {
    const rows = [...counts].map(([field, count]) => {
      const [facet, name] = splitField(field);
      return [botId, facet, day, name, count];
    });
    await sql.add(COUNTS, rows);
    for (const [channel, pseudonyms] of users) {
      await changeSketch(write, daySketch(day, channel), (registers) => addAll(registers, pseudonyms));
    }
  }

  const audited = [...fresh].flatMap(({ isAudited, pseudonym }) => (isAudited && pseudonym ? [pseudonym] : []));
  if (audited.length) await addToAudit(write, [...new Set(audited)], now);
  return batches.map((batch) => batch.filter((entry) => !fresh.has(entry)).length);
}
