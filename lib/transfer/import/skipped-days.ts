import type { ImportSummary } from './summary';

/** Page totals that came with the days describe those days, so they are left out too. */
export function isAllSkipped({ days, importedDays }: ImportSummary): boolean {
  return days > 0 && importedDays === 0;
}
