import { useTranslations } from 'next-intl';
import { useState, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { TextField } from '@/components/ui/fields';
import { Form } from '@/components/ui/form';
import { Notice } from '@/components/ui/notice';
import { useApi } from '@/components/ui/use-api';
import { useIsLive } from '@/components/ui/use-is-live';
import { typedCountsOf, withTypedCounts, type Counters, type TypedCounts } from '@/lib/sites/model/baseline';
import type { StartingCounts } from '@/lib/transfer/starting-counts';
import { CountField } from './count-field';
import { CounterSum } from './counter-sum';
import { pageCountersPath, usePageCounters } from './use-page-counters';
import { useSaveQuestion } from './use-questions';

const NOTHING_TYPED: TypedCounts = { views: 0, visitors: 0 };

/** Sets the counts of any address. Fields that were not edited show, and keep, what that page has. */
export function PageForm({ siteId, counts }: { siteId: string; counts: StartingCounts }): ReactNode {
  const t = useTranslations('startingCounts');
  const api = useApi({
    invalid_request: ({ cause, max = 0 }) =>
      cause === 'tooManyTypedPages' ? t('tooManyPages', { max: Number(max) }) : undefined,
  });
  const mayBeSaved = useSaveQuestion();
  const [address, setAddress] = useState('');
  const [edits, setEdits] = useState<Partial<TypedCounts>>({});
  const shown = usePageCounters(siteId, address, counts);
  const values = { ...(shown ? typedCountsOf(shown) : NOTHING_TYPED), ...edits };
  const edit = (changes: Partial<TypedCounts>): void => setEdits({ ...edits, ...changes });

  async function save(): Promise<void> {
    const before = await api.call<Counters>('GET', pageCountersPath(siteId, address));
    if (!before) return;
    const expected = typedCountsOf(shown ?? before);
    const typed = { ...expected, ...edits };
    if (!mayBeSaved({ shown, before, after: withTypedCounts(before, typed) })) return;
    if (!(await api.call('PUT', `/sites/${siteId}/starting-counts/pages`, { address, ...typed, expected }))) return;
    setAddress('');
    setEdits({});
  }

  return (
    <Form onSubmit={save} onChange={api.reset} autoComplete="off" className="border-t pt-4">
      <fieldset
        disabled={!useIsLive()}
        role="none"
        className="grid min-w-0 grid-cols-2 items-end gap-3 md:grid-cols-[1fr_12rem_12rem]"
      >
        <TextField
          name="address"
          label={t('address')}
          placeholder="/posts/hello/"
          required
          maxLength={2048}
          className="col-span-2 md:col-span-1"
          value={address}
          onChange={({ target }) => setAddress(target.value)}
        />
        <CountField name="views" label={t('pageViews')} value={values.views} onChange={(views) => edit({ views })} />
        <CountField
          name="visitors"
          label={t('pageVisitors')}
          value={values.visitors}
          onChange={(visitors) => edit({ visitors })}
        />
        {shown && <CounterSum label={t('sum.page')} counters={shown} typed={values} />}
        <Notice tone="error" className="col-span-full">
          {api.error}
        </Notice>
        <Button type="submit" pending={api.pending} className="col-span-full justify-self-start">
          {t('setPage')}
        </Button>
      </fieldset>
    </Form>
  );
}
