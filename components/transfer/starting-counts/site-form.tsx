import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { DraftForm } from '@/components/ui/draft-form';
import { useDraft } from '@/components/ui/use-draft';
import { typedCountsOf, withTypedCounts, type Counters } from '@/lib/sites/model/baseline';
import { CountField } from './count-field';
import { CounterSum } from './counter-sum';
import { useSaveQuestion } from './use-questions';

export function SiteForm({ siteId, counters }: { siteId: string; counters: Counters }): ReactNode {
  const t = useTranslations('startingCounts');
  const mayBeSaved = useSaveQuestion();
  const { views: storedViews, visitors: storedVisitors } = counters;
  const draft = useDraft(typedCountsOf(counters), `/sites/${siteId}/starting-counts`);
  const { values, edit, api } = draft;

  async function save(): Promise<void> {
    const before = await api.call<Counters>('GET', `/sites/${siteId}/all-time`);
    if (!before) return;
    api.reset();
    // A field that was not edited is not sent, and keeps what the server has.
    const typed = {
      views: values.views === storedViews.typed ? before.views.typed : values.views,
      visitors: values.visitors === storedVisitors.typed ? before.visitors.typed : values.visitors,
    };
    if (mayBeSaved({ shown: counters, before, after: withTypedCounts(before, typed) })) await draft.save();
  }

  return (
    <DraftForm
      draft={draft}
      onSubmit={save}
      className="grid grid-cols-2 items-end gap-3 sm:grid-cols-[12rem_12rem_1fr]"
    >
      <CountField name="views" label={t('siteViews')} value={values.views} onChange={(views) => edit({ views })} />
      <CountField
        name="visitors"
        label={t('siteVisitors')}
        value={values.visitors}
        onChange={(visitors) => edit({ visitors })}
      />
      <CounterSum label={t('sum.site')} counters={counters} typed={values} />
    </DraftForm>
  );
}
