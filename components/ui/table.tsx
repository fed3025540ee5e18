import type { ReactNode } from 'react';
import { classes } from './classes';

interface Column {
  label: ReactNode;
  /** Aligned right, in figures of equal width. */
  numeric?: boolean;
  /** Read out but not shown, as over a column of buttons. */
  hidden?: boolean;
}

interface TableProps {
  /** The table's accessible name. */
  label: string;
  columns: Column[];
  rows: { key: string | number; cells: ReactNode[] }[];
  className?: string;
}

export function Table({ label, columns, rows, className }: TableProps): ReactNode {
  const cellClass = (column?: Column): string =>
    classes('px-3 py-2 first:pl-0 last:pr-0', column?.numeric ? 'text-right tabular-nums' : 'text-left');
  return (
    // Focusable, so that a keyboard can scroll it.
    <div role="group" aria-label={label} tabIndex={0} className={classes('relative min-w-0 overflow-auto', className)}>
      <table aria-label={label} className="w-full">
        <thead className="sticky top-0 bg-surface text-xs text-muted">
          <tr>
            {columns.map((column, index) => (
              <th key={index} scope="col" className={classes(cellClass(column), 'font-medium whitespace-nowrap')}>
                <span className={column.hidden ? 'sr-only' : undefined}>{column.label}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ key, cells }) => (
            <tr key={key} className="border-t">
              {cells.map((cell, index) => (
                <td key={index} className={cellClass(columns[index])}>
                  {cell}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
