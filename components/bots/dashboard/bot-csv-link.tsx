import type { ReactNode } from 'react';
import { CsvLink } from '@/components/dashboard/csv-link';
import type { PanelProps } from './panel-props';

interface BotCsvLinkProps extends PanelProps {
  /** Below the bot's address in the API. */
  route: string;
  of: string;
  /** Which days: those of the range, those drawn in the charts, or all. */
  span?: 'range' | 'charted' | 'all';
}

export function BotCsvLink({ data, route, of, span = 'range' }: BotCsvLinkProps): ReactNode {
  const { botId, csvParams, days } = data;
  const params = {
    range: csvParams,
    charted: { ...csvParams, from: days[0]?.date },
    all: { share: csvParams.share },
  };
  return <CsvLink path={`/bots/${botId}/${route}`} params={params[span]} of={of} />;
}
