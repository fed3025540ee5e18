'use client';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { useFormat } from '@/components/i18n/format';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { TextField } from '@/components/ui/fields';
import { Form } from '@/components/ui/form';
import { Notice } from '@/components/ui/notice';
import { Table } from '@/components/ui/table';
import { useApi } from '@/components/ui/use-api';
import type { TypedCounts } from '@/lib/sites/store/starting-counts';
import type { StartingCounts } from '@/lib/transfer/starting-counts';

/** Numbers are often pasted from a footer, with their separators. */
const COUNT_PATTERN = String.raw`\s*(\d{1,12}|\d{1,3}([,.' ]\d{3}){1,3})?\s*`;

function CountField({ name, label, value }: { name: keyof TypedCounts; label: string; value?: number }): ReactNode {
  const title = useTranslations('startingCounts')('wholeNumber');
  return (
    <TextField
      {...{ name, label, title }}
      inputMode="numeric"
      pattern={COUNT_PATTERN}
      placeholder="0"
      defaultValue={value || ''}
    />
  );
}

function countsIn(fields: FormData): TypedCounts {
  const count = (name: string): number => Number(String(fields.get(name)).replace(/\D/g, ''));
  return { views: count('views'), visitors: count('visitors') };
}

export function StartingCountsCard({ siteId, counts }: { siteId: string; counts: StartingCounts }): ReactNode {
  const t = useTranslations('startingCounts');
  const ui = useTranslations('ui');
  const format = useFormat();
  const [site, pages] = [useApi(), useApi()];
  const path = `/sites/${siteId}/starting-counts`;

  function saveSite(form: FormData): void {
    void site.call('PUT', path, countsIn(form));
  }

  async function savePage(fields: FormData): Promise<boolean> {
    return Boolean(await pages.call('PUT', `${path}/pages`, { address: fields.get('address'), ...countsIn(fields) }));
  }

  return (
    <Card title={t('title')} description={t('description')}>
      <Form
        onSubmit={saveSite}
        onChange={site.reset}
        className="grid grid-cols-2 items-end gap-3 sm:grid-cols-[12rem_12rem_auto]"
      >
        <CountField name="views" label={t('siteViews')} value={counts.views} />
        <CountField name="visitors" label={t('siteVisitors')} value={counts.visitors} />
        <div className="flex items-center gap-3">
          <Button type="submit" pending={site.pending}>
            {ui('save')}
          </Button>
          <span role="status" className="text-good">
            {site.done && ui('saved')}
          </span>
        </div>
      </Form>
      <Notice tone="error">{site.error}</Notice>
      <Form
        onSubmit={savePage}
        className="grid grid-cols-2 items-end gap-3 border-t pt-4 md:grid-cols-[1fr_10rem_10rem_auto]"
      >
        <TextField
          name="address"
          label={t('address')}
          placeholder="/posts/hello/"
          required
          maxLength={2048}
          className="col-span-2 md:col-span-1"
        />
        <CountField name="views" label={t('pageViews')} />
        <CountField name="visitors" label={t('pageVisitors')} />
        <Button type="submit" pending={pages.pending} className="justify-self-start">
          {t('setPage')}
        </Button>
      </Form>
      <Notice tone="error">{pages.error}</Notice>
      {counts.rows.length > 0 && (
        <Table
          label={t('pages')}
          className="max-h-96 [&_td:first-child]:wrap-anywhere"
          columns={[
            { label: t('pages') },
            { label: t('views'), numeric: true },
            { label: t('visitors'), numeric: true },
            { label: t('remove'), numeric: true, hidden: true },
          ]}
          rows={counts.rows.map(({ hash, path: page, views, visitors }) => ({
            key: hash,
            cells: [
              page ?? hash,
              format.count(views),
              format.count(visitors),
              <Button
                key="remove"
                variant="ghost"
                size="small"
                onClick={() => pages.call('DELETE', `${path}/pages/${hash}`)}
              >
                {t('remove')}
              </Button>,
            ],
          }))}
        />
      )}
    </Card>
  );
}
