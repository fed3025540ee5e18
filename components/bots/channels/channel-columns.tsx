/** The columns in which channels are compared. */
import type { ReactNode } from 'react';
import { Estimated } from '@/components/bots/dashboard/estimated';
import type { ChannelRow } from '@/lib/bots/model/channel-report';
import { Sums, TimesCost, UnitCost } from './cost-figures';

export type ColumnName =
  'users' | 'newUsers' | 'cameBack' | 'payers' | 'cost' | 'costPerUser' | 'costPerPayer' | 'revenue';

/** A phone has room for the first four of these that there are. */
const BY_IMPORTANCE: ColumnName[] = [
  'users',
  'cameBack',
  'costPerPayer',
  'revenue',
  'payers',
  'costPerUser',
  'newUsers',
];
const PHONE_COLUMNS = 4;

export interface Column {
  name: ColumnName;
  isOnPhone: boolean;
}

/** A bot that buys no ads, or sells nothing, gets no empty columns. */
export function columnsFor(rows: readonly ChannelRow[], hasPayments: boolean): Column[] {
  const hasCost = rows.some(({ cost }) => cost?.length);
  const isShown: Record<ColumnName, boolean> = {
    users: true,
    newUsers: true,
    cameBack: true,
    payers: hasPayments,
    cost: hasCost,
    costPerUser: hasCost,
    costPerPayer: hasCost && hasPayments,
    revenue: rows.some(({ revenue }) => revenue?.length),
  };
  const onPhone = BY_IMPORTANCE.filter((name) => isShown[name]).slice(0, PHONE_COLUMNS);
  const names = (Object.keys(isShown) as ColumnName[]).filter((name) => isShown[name]);
  return names.map((name) => ({ name, isOnPhone: onPhone.includes(name) }));
}

export function ChannelFigure({ row, column }: { row: ChannelRow; column: ColumnName }): ReactNode {
  switch (column) {
    case 'users':
    case 'newUsers':
    case 'payers':
      return <Estimated value={row[column]} margin={row[`${column}Margin`]} missing={row[`${column}Missing`]} />;
    case 'cameBack': {
      const { share, margin, missing } = row.cameBack;
      return <Estimated value={share} margin={margin} missing={missing} unit="share" />;
    }
    case 'cost':
      return <Sums sums={row.cost} />;
    case 'costPerUser':
    case 'costPerPayer':
      return <UnitCost row={row} measure={column} />;
    case 'revenue':
      return (
        <>
          <Sums sums={row.revenue} />
          <TimesCost row={row} />
        </>
      );
  }
}
