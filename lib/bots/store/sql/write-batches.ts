/** What the Lua script does in Redis, done in one transaction of the database. */
import { NAME_CAPS, otherField, splitField, type Entry, type NamedFacet } from '@/lib/bots/model/counters';
import { MARK_LIFETIME_MS } from '@/lib/bots/model/retention';
import { ALL_USERS, daySketch } from '@/lib/bots/model/sketch-ref';
import { hasBit, NO_BITS, setBit } from '@/lib/bots/store/bitmap';
import { addElements } from '@/lib/bots/store/sketch/registers';
import { addTo, entryOf } from '@/lib/common/lists';
import { addToAuditSample } from './audits';
import { addFieldCounts, readFieldCounts, type FieldCounts } from './counters';
import type { BotWrite } from './lock';
import { readMarks, writeMarks, type Mark } from './marks';
import { changeSketch } from './sketches';

/** Sets the marks, and resolves to the entries whose mark was not set before, in order. */
async function markEntries(write: BotWrite, entries: readonly Entry[], now: number): Promise<Set<Entry>> {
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
  /** Pseudonyms by the field of their sketch. */
  readonly users = new Map<string, Set<string>>();
  private readonly names = new Map(Object.keys(NAME_CAPS).map((facet) => [facet, new Set<string>()]));
  private readonly admitted = new Map<string, string>();

  constructor(saved: FieldCounts) {
    for (const field of saved.keys()) {
      const { facet, name } = splitField(field);
      if (field !== otherField(field)) this.names.get(facet)?.add(name);
    }
  }

  /** The field that counts for a name: its own, or the facet's OTHER where it is new and the day has its fill. */
  private admit(field: string): string {
    const { facet, name } = splitField(field);
    const names = this.names.get(facet);
    if (!names || field === otherField(field) || names.has(name)) return field;
    if (names.size >= NAME_CAPS[facet as NamedFacet]) return otherField(field);
    names.add(name);
    return field;
  }

  private addUser(field: string, pseudonym: string | undefined): void {
    if (pseudonym) entryOf(this.users, field, () => new Set<string>()).add(pseudonym);
  }

  add({ effect, pseudonym }: Entry): void {
    if (!effect.skipsDaySketch) this.addUser(ALL_USERS, pseudonym);
    for (const { field, amount, countsUsers } of effect.increments) {
      const counted = entryOf(this.admitted, field, () => this.admit(field));
      addTo(this.counts, counted, amount);
      if (countsUsers) this.addUser(counted, pseudonym);
    }
  }

  addDuplicate({ effect }: Entry): void {
    if (effect.duplicateAmount) addTo(this.counts, 'total:duplicates', effect.duplicateAmount);
  }
}

/** Resolves to the number of duplicates in each batch. */
export async function writeBatches(
  write: BotWrite,
  batches: readonly (readonly Entry[])[],
  now: number,
): Promise<number[]> {
  const { sql, botId } = write;
  const entries = batches.flat();
  const fresh = await markEntries(write, entries, now);

  const days = new Map<number, DayChanges>();
  for (const entry of entries) {
    const { day } = entry.effect;
    const changes = days.get(day) ?? new DayChanges(await readFieldCounts(sql, botId, day, Object.keys(NAME_CAPS)));
    days.set(day, changes);
    if (fresh.has(entry)) changes.add(entry);
    else changes.addDuplicate(entry);
  }

  for (const [day, { counts, users }] of days) {
    await addFieldCounts(write, day, counts);
    for (const [field, pseudonyms] of users) {
      await changeSketch(write, daySketch(day, field), (registers) => addElements(registers, pseudonyms));
    }
  }

  const audited = [...fresh].flatMap(({ isAudited, pseudonym }) => (isAudited && pseudonym ? [pseudonym] : []));
  if (audited.length) await addToAuditSample(write, [...new Set(audited)], now);
  return batches.map((batch) => batch.filter((entry) => !fresh.has(entry)).length);
}
