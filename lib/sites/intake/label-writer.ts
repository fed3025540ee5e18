import type { CounterRow, CounterTable, SqlTransaction } from '@/lib/db/database';
import type { Site } from '@/lib/sites/model/site';
import { OTHER_VALUE, valueKey, type LabelReport, type LabelValue } from './label-report';

/** For each site, label and day. There are fewer countries than this. */
export const MAX_VALUES_PER_DAY = 500;

const LABEL_DAY: CounterTable = {
  name: 'LabelDay',
  keys: ['siteKey', 'label', 'day', 'name', 'source', 'medium'],
  counts: ['count', 'conversions'],
};

export interface CountedLabel extends LabelReport {
  site: Site;
  day: number;
}

/** The rows to add for reports that share their site, label and day. */
async function cappedRows(sql: SqlTransaction, reports: [CountedLabel, ...CountedLabel[]]): Promise<CounterRow[]> {
  const [{ site, label, day }] = reports;
  const stored = await sql.query<LabelValue>(
    `SELECT "name", "source", "medium" FROM "LabelDay" WHERE "siteKey" = ? AND "label" = ? AND "day" = ? AND "name" <> ''`,
    [site.key, label, day],
  );
  const admitted = new Set(stored.map(valueKey));
  const sums = new Map<string, { value: LabelValue; count: number; conversions: number }>();
  for (const report of reports) {
    if (admitted.size < MAX_VALUES_PER_DAY) admitted.add(valueKey(report));
    const value = admitted.has(valueKey(report)) ? report : OTHER_VALUE;
    const sum = sums.get(valueKey(value)) ?? { value, count: 0, conversions: 0 };
    sum.count++;
    if (report.isConversion) sum.conversions++;
    sums.set(valueKey(value), sum);
  }
  return [...sums.values()].map(({ value: { name, source, medium }, count, conversions }) => {
    return [site.key, label, day, name, source, medium, count, conversions];
  });
}

/** The caller must hold the lock of every site in `reports`: that is what keeps the cap exact across instances. */
export async function writeLabels(sql: SqlTransaction, reports: Iterable<CountedLabel>): Promise<void> {
  const groups = new Map<string, [CountedLabel, ...CountedLabel[]]>();
  for (const report of reports) {
    const key = `${report.site.key} ${report.label} ${report.day}`;
    const group = groups.get(key);
    if (group) group.push(report);
    else groups.set(key, [report]);
  }
  for (const group of groups.values()) await sql.add(LABEL_DAY, await cappedRows(sql, group));
}
