import type { Calendar } from '@/lib/transfer/import/date-column';
import type { FileSums } from '@/lib/transfer/import/file-sums';
import type { DateSpan, ImportKind } from '@/lib/transfer/import/summary';
import type { Row, Table } from '@/lib/transfer/import/table';

/** Where a table of counts has what. It has a date or a path, or both. */
export interface Roles {
  date?: number;
  path?: number;
  views: number;
  visitors?: number;
  title?: number;
}

/** A table that was recognised, and how to read it. */
export interface Reading {
  kind: ImportKind;
  table: Table;
  /** The columns that are used. */
  columns: (number | undefined)[];
  /** Of a table of counts, whose owner may choose other columns. */
  roles?: Partial<Roles>;
  /** The same table under the same rules, with its counts or titles from other columns. */
  withRoles?(roles: Roles): Reading;
  /** The rows of the file's other tables, which are not read. */
  unusedRows?: number;
  /** The period that totals without dates are said to cover. */
  period?: DateSpan;
  read(batches: AsyncIterable<Row[]>, sums: FileSums, calendar: Calendar): Promise<void>;
}

/** Undefined where the table is not of this format. `unused` is a table of this format that has nothing to import. */
export type FileFormat = (table: Table) => Reading | 'unused' | undefined;
