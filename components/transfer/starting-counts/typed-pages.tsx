import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { useFormat } from '@/components/i18n/format';
import { Button } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import { Table } from '@/components/ui/table';
import { useApi } from '@/components/ui/use-api';
import { counterValue, withTyped, type Counters } from '@/lib/sites/model/baseline';
import type { StartingCounts } from '@/lib/transfer/starting-counts';

export function TypedPages({ siteId, rows }: { siteId: string; rows: StartingCounts['rows'] }): ReactNode {
  const t = useTranslations('startingCounts');
  const format = useFormat();
  const api = useApi();

  async function remove(hash: string, page: string): Promise<void> {
    const before = await api.call<Counters>('GET', `/sites/${siteId}/all-time?page=${hash}`);
    if (!before) return;
    const [from, to] = [counterValue(before.views), counterValue(withTyped(before.views, 0))];
    if (!confirm(t('ask.remove', { page, from, to }))) return;
    await api.call('DELETE', `/sites/${siteId}/starting-counts/pages/${hash}`);
  }

  return (
    <>
      <Notice tone="error">{api.error}</Notice>
      <Table
        label={t('pages')}
        className="max-h-96 [&_td:first-child]:wrap-anywhere"
        columns={[
          { label: t('pages') },
          { label: t('views'), numeric: true },
          { label: t('visitors'), numeric: true },
          { label: t('remove'), numeric: true, hidden: true },
        ]}
        rows={rows.map(({ hash, path, views, visitors }) => ({
          key: hash,
          cells: [
            path ?? hash,
            format.count(views),
            format.count(visitors),
            <Button
              key="remove"
              variant="ghost"
              size="small"
              disabled={api.pending}
              onClick={() => remove(hash, path ?? hash)}
            >
              {t('remove')}
            </Button>,
          ],
        }))}
      />
    </>
  );
}
