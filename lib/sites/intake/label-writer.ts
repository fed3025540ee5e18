import { entryOf } from '@/lib/common/lists';
import type { SqlTransaction } from '@/lib/db/database';
import { OTHER_VALUE, valueKey, type LabelReport, type LabelValue } from '@/lib/sites/model/labels';
import type { Site } from '@/lib/sites/model/site';
import { addLabelSums, findValuesBeyondCap, type LabelSums } from '@/lib/sites/store/labels';
import { writeEventDetails } from './event-writer';
import { labelExceptions, type Batch } from './cap-exceptions';

export interface CountedLabel extends LabelReport {
  site: Site;
  day: number;
  /** Sent with the owner's token, and so never junk. */
  isFromOwner?: boolean;
}

/** The reports share their site, label, day and sender. */
async function writeGroup(sql: SqlTransaction, reports: readonly CountedLabel[]): Promise<void> {
  const { site, label, day, isFromOwner } = reports[0] as CountedLabel;
  const batch: Batch = { sql, site, day, isFromOwner };
  const values = new Map(
    reports.map(({ name, source, medium }) => [valueKey({ name, source, medium }), { name, source, medium }]),
  );
  const group = { siteKey: site.key, label, day };
  const beyond = await findValuesBeyondCap(sql, group, [...values.values()], labelExceptions(batch, label));
  const others = new Set([...beyond].map(valueKey));
  const sums = new Map<string, LabelValue & LabelSums>();
  const events: LabelReport[] = [];
  for (const report of reports) {
    const value = others.has(valueKey(report)) ? OTHER_VALUE : report;
    const ofValue = entryOf(sums, valueKey(value), () => ({ ...value, count: 0, conversions: 0 }));
    ofValue.count++;
    if (report.isConversion) ofValue.conversions++;
    // Under the name that the totals have it by, so that the two agree.
    if (report.money || report.arrival) events.push({ ...report, name: value.name });
  }
  sql.commitWith(addLabelSums(sql, site.key, label, day, [...sums.values()]));
  await writeEventDetails(batch, events);
}

/** The caller must hold the lock of every site in `reports`: that is what keeps the cap exact across instances. */
export async function writeLabels(sql: SqlTransaction, reports: Iterable<CountedLabel>): Promise<void> {
  const groups = new Map<string, CountedLabel[]>();
  for (const report of reports)
    entryOf(groups, `${report.site.key} ${report.label} ${report.day} ${report.isFromOwner}`, () => []).push(report);
  // Side by side, so that round trips do not grow with the sites.
  await Promise.all([...groups.values()].map((group) => writeGroup(sql, group)));
}
