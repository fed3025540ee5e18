import { entryOf } from '@/lib/common/lists';
import type { SqlTransaction } from '@/lib/db/database';
import { OTHER_VALUE, valueKey, type LabelReport, type LabelValue } from '@/lib/sites/model/labels';
import type { Site } from '@/lib/sites/model/site';
import { addLabelSums, readDayValues, type LabelSums } from '@/lib/sites/store/labels';
import { writeEventDetails } from './event-writer';

/** For each site, label and day. There are fewer countries than this. */
export const MAX_VALUES_PER_DAY = 500;

export interface CountedLabel extends LabelReport {
  site: Site;
  day: number;
}

/** The reports share their site, label and day. */
async function writeGroup(sql: SqlTransaction, reports: readonly CountedLabel[]): Promise<void> {
  const { site, label, day } = reports[0] as CountedLabel;
  const admitted = new Set((await readDayValues(sql, site.key, label, day)).map(valueKey));
  const sums = new Map<string, LabelValue & LabelSums>();
  const events: LabelReport[] = [];
  for (const report of reports) {
    if (admitted.size < MAX_VALUES_PER_DAY) admitted.add(valueKey(report));
    const value = admitted.has(valueKey(report)) ? report : OTHER_VALUE;
    const ofValue = entryOf(sums, valueKey(value), () => ({ ...value, count: 0, conversions: 0 }));
    ofValue.count++;
    if (report.isConversion) ofValue.conversions++;
    // Under the name that the totals have it by, so that the two agree.
    if (report.money || report.arrival) events.push({ ...report, name: value.name });
  }
  await addLabelSums(sql, site.key, label, day, [...sums.values()]);
  await writeEventDetails(sql, { siteKey: site.key, day }, events);
}

/** The caller must hold the lock of every site in `reports`: that is what keeps the cap exact across instances. */
export async function writeLabels(sql: SqlTransaction, reports: Iterable<CountedLabel>): Promise<void> {
  const groups = new Map<string, CountedLabel[]>();
  for (const report of reports)
    entryOf(groups, `${report.site.key} ${report.label} ${report.day}`, () => []).push(report);
  for (const group of groups.values()) await writeGroup(sql, group);
}
