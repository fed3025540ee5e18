/**
 * What a counter starts from, and the one rule for it, for a site and for a page, for views and for visitors:
 *
 *   counter = own counts + imported days + (the typed count, or else the imported totals without dates)
 *
 * A typed count and imported totals both tell what the old counter had reached, so one replaces the other. The totals
 * are kept, and count again once the typed count is cleared.
 */

export interface Baseline {
  importedDays: number;
  /** Without dates. */
  importedTotals: number;
  /** 0 where nothing is typed. */
  typed: number;
  /** The part of `importedTotals` that the typed count replaces. */
  replacedTotals: number;
}

export interface CounterParts extends Baseline {
  own: number;
}

export const METRICS = ['views', 'visitors'] as const;
export type Metric = (typeof METRICS)[number];
export type Baselines = Record<Metric, Baseline>;
export type Counters = Record<Metric, CounterParts>;
export type TypedCounts = Record<Metric, number>;

export const NO_BASELINE: Baseline = { importedDays: 0, importedTotals: 0, typed: 0, replacedTotals: 0 };

export function importedCount({ importedDays, importedTotals, replacedTotals }: Omit<Baseline, 'typed'>): number {
  return importedDays + importedTotals - replacedTotals;
}

export function counterValue(parts: CounterParts): number {
  return parts.own + importedCount(parts) + parts.typed;
}

/**
 * Totals that count on top of a typed count: those that the owner asked to add to it, and those that release 91cbd59
 * added. They stay so until the count is cleared, so that no public counter moves by itself.
 */
export function addedTotals({ typed, importedTotals, replacedTotals }: Baseline): number {
  return typed ? importedTotals - replacedTotals : 0;
}

/** 0 clears the count. */
export function withTyped<Parts extends Baseline>(before: Parts, typed: number): Parts {
  return { ...before, typed, replacedTotals: typed ? before.importedTotals - addedTotals(before) : 0 };
}

/** For a page. Of a site, each import says whether its totals are replaced. */
export function withImports(before: Baseline, importedDays: number, importedTotals: number): Baseline {
  const isReplaced = before.typed > 0 && !addedTotals(before);
  return { typed: before.typed, importedDays, importedTotals, replacedTotals: isReplaced ? importedTotals : 0 };
}

export function typedCountsOf({ views, visitors }: Baselines): TypedCounts {
  return { views: views.typed, visitors: visitors.typed };
}

export function withTypedCounts<Parts extends Baseline>(
  { views, visitors }: Record<Metric, Parts>,
  typed: TypedCounts,
): Record<Metric, Parts> {
  return { views: withTyped(views, typed.views), visitors: withTyped(visitors, typed.visitors) };
}
