import { z } from 'zod';
import type { CsvTable } from '@/lib/http/csv';
import type { Revenue } from '@/lib/sites/model/conversions';
import { listTable } from './csv-export';

/** A list as CSV, with a last column for each currency in its `revenue`, so that a spreadsheet never adds two. */
export function revenueTable(rowSchema: z.ZodObject, rows: (object & { revenue?: Revenue })[]): CsvTable {
  const { revenue, ...otherFields } = rowSchema.shape;
  const table = listTable(z.object(otherFields), rows);
  const currencies = [...new Set(rows.flatMap((row) => row.revenue?.map(({ currency }) => currency) ?? []))].sort();
  const amountsAt = (index: number): number[] =>
    currencies.map((code) => rows[index]?.revenue?.find(({ currency }) => currency === code)?.amount ?? 0);
  return {
    columns: [...table.columns, ...currencies.map((code) => `revenue.${code}`)],
    rows: table.rows.map((cells, index) => [...cells, ...amountsAt(index)]),
  };
}
