import { ChevronRight } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { NamePeriods } from '@/components/bots/dashboard/measured-periods';
import { ViewLink } from '@/components/dashboard/view-link';
import { Badge } from '@/components/ui/badge';
import { classes } from '@/components/ui/classes';
import type { BestChannels } from '@/lib/bots/model/best-channels';
import type { ChannelRow } from '@/lib/bots/model/channel-report';
import { OTHER } from '@/lib/bots/model/counters';
import type { Measured } from '@/lib/bots/model/shapes';
import { hrefWith, type View } from '@/lib/common/view';
import { ChannelFigure, type Column, type ColumnName } from './channel-columns';
import { Remark } from './cost-figures';
import { FirstRows } from './first-rows';

/** On a narrow screen a channel's name has a line of its own, above figures that still stand in columns. */
const ROW = 'max-lg:grid max-lg:auto-cols-fr max-lg:grid-flow-col max-lg:gap-x-2';
const cellClass = ({ isOnPhone }: Column): string =>
  classes('text-left align-top tabular-nums lg:pl-4', !isOnPhone && 'max-lg:hidden');

/** What the bar under a figure shows. The longest of a column is full. */
const BARS: Partial<Record<ColumnName, (row: ChannelRow) => number | null>> = {
  users: (row) => row.users,
  cameBack: (row) => row.cameBack.share,
  payers: (row) => row.payers,
};

interface ChannelTableProps {
  label: string;
  view: View;
  rows: ChannelRow[];
  columns: Column[];
  best: BestChannels;
  measured: Measured;
}

function Bar({ rows, row, column }: { rows: ChannelRow[]; row: ChannelRow; column: ColumnName }): ReactNode {
  const read = BARS[column];
  const value = read?.(row) ?? null;
  if (!read || value === null) return null;
  const longest = Math.max(...rows.map((each) => read(each) ?? 0));
  return (
    <div className="mt-1.5 h-1 max-w-28 rounded-full bg-sunken">
      <div className="h-full rounded-full bg-series-1" style={{ width: `${longest && (value / longest) * 100}%` }} />
    </div>
  );
}

function Row({ row, view, rows, columns, best, measured }: ChannelTableProps & { row: ChannelRow }): ReactNode {
  const t = useTranslations();
  const isBestBy = (column: ColumnName): boolean => column in best && best[column as keyof BestChannels] === row;
  const phoneColumns = columns.filter(({ isOnPhone }) => isOnPhone).length;
  return (
    <tr
      className={classes(
        ROW,
        'relative border-t hover:bg-ink/4 max-lg:grid-rows-[auto_auto] max-lg:gap-y-1 max-lg:py-2.5',
      )}
    >
      <th
        scope="row"
        className="text-left align-top font-normal lg:w-1/6 lg:py-2.5"
        style={{ gridColumn: `1 / span ${phoneColumns}` }}
      >
        <div className="flex flex-wrap items-baseline gap-x-2 lg:flex-col">
          <ViewLink
            href={hrefWith(view, { channel: row.name })}
            scroll
            className="font-medium wrap-anywhere text-accent after:absolute after:inset-0"
          >
            <bdi>{row.name === OTHER ? t('bots.dashboard.other') : row.name}</bdi>
            <ChevronRight className="ml-0.5 inline size-3.5" />
          </ViewLink>
          <Remark>
            {t(row.isPartial ? 'channels.leastStartCount' : 'channels.startCount', { count: row.starts })}
          </Remark>
          <NamePeriods measured={measured} name={row.name} />
        </div>
      </th>
      {columns.map((column) => (
        <td key={column.name} className={classes(cellClass(column), 'font-medium max-lg:text-[13px] lg:py-2.5')}>
          {/* A margin goes below its figure where the two do not fit on a line. */}
          <div className="*:whitespace-normal lg:[&_[data-figure]]:whitespace-nowrap">
            <ChannelFigure row={row} column={column.name} />
          </div>
          <Bar rows={rows} row={row} column={column.name} />
          {isBestBy(column.name) && (
            <div className="mt-1">
              <Badge tone="success">{t(column.name === 'cameBack' ? 'channels.highest' : 'channels.lowest')}</Badge>
            </div>
          )}
        </td>
      ))}
    </tr>
  );
}

export function ChannelTable(props: ChannelTableProps): ReactNode {
  const { label, rows, columns } = props;
  const t = useTranslations();
  const head = (
    <tr className={ROW}>
      <th scope="col" className="pb-1.5 text-left align-bottom font-medium max-lg:sr-only">
        {t('bots.columns.channel')}
      </th>
      {columns.map((column) => (
        <th
          key={column.name}
          scope="col"
          className={classes(cellClass(column), 'self-end pb-1.5 font-medium lg:align-bottom')}
        >
          {t(`channels.${column.name}.label`)}
        </th>
      ))}
    </tr>
  );
  return (
    <FirstRows
      label={label}
      className="w-full"
      head={head}
      rows={rows.map((row) => (
        <Row key={row.name} {...props} row={row} />
      ))}
    />
  );
}
