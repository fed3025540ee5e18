import { setImmediate as nextTurn } from 'node:timers/promises';
import type { ImportSketch } from '@/lib/bots/model/imports';
import { encodeSketch } from '@/lib/bots/store/sketch/codec';
import {
  addElement,
  emptyRegisters,
  estimate,
  mergeRegisters,
  type Registers,
} from '@/lib/bots/store/sketch/registers';
import { monthOf, monthRange } from '@/lib/common/calendar';
import { entryOf } from '@/lib/common/lists';

export interface ImportedUser {
  pseudonym: string;
  /** Null for one who was there from the start. */
  firstDay: number | null;
  lastMonth: number;
  /** Empty for none. */
  channel: string;
}

type Group = Omit<ImportSketch, 'bytes'>;

/**
 * Sorts a file's users into few sketches. One who first came on a day that is still kept is placed as if counted then
 * and in the month last seen, so the sketches grow with the days plus the months, and not with their product.
 */
export class UserSketches {
  private readonly groups = new Map<string, Group & { registers: Registers }>();

  /** @param firstKeptDay No earlier day is rolled up again, so it does not matter on which of them a user came. */
  constructor(private readonly firstKeptDay: number) {}

  private addTo(group: Group, pseudonym: string): void {
    const key = `${group.firstDay} ${group.lastMonth} ${group.channel}`;
    addElement(entryOf(this.groups, key, () => ({ ...group, registers: emptyRegisters() })).registers, pseudonym);
  }

  add({ pseudonym, firstDay, lastMonth, channel }: ImportedUser): void {
    if (channel) this.addTo({ channel, firstDay: 0, lastMonth }, pseudonym);
    if (firstDay === null || firstDay < this.firstKeptDay) {
      this.addTo({ channel: '', firstDay: 0, lastMonth }, pseudonym);
      return;
    }
    const firstMonth = monthOf(firstDay);
    this.addTo({ channel: '', firstDay, lastMonth: firstMonth }, pseudonym);
    if (lastMonth > firstMonth) {
      this.addTo({ channel: '', firstDay: monthRange(lastMonth).from - 1, lastMonth }, pseudonym);
    }
  }

  async finish(): Promise<{ sketches: ImportSketch[]; users: number }> {
    const everyone = emptyRegisters();
    const sketches: ImportSketch[] = [];
    for (const { registers, ...group } of this.groups.values()) {
      mergeRegisters(everyone, registers);
      sketches.push({ ...group, bytes: encodeSketch(registers) });
      await nextTurn();
    }
    return { sketches, users: estimate(everyone) };
  }
}
