'use client';
import { useTranslations } from 'next-intl';
import { useState, type ReactNode } from 'react';
import { Card } from '@/components/ui/card';
import { CodeBlock } from '@/components/ui/code-block';
import { SelectField } from '@/components/ui/fields';
import { Notice } from '@/components/ui/notice';
import { useDraft } from '@/components/ui/use-draft';
import { MAX_ARRIVAL_DAYS, type Site, type SiteSettings } from '@/lib/sites/model/site';
import { GoalPagesForm } from './goal-pages-form';
import { SwitchRow } from './switch-row';
import { changeOf, SWITCH_GROUPS, type SwitchName } from './switches';

/** The tag is deferred, so a call that did not wait for it would find no `window.footfall`. */
const EVENT_USAGE = `<button data-footfall="signup">…</button>

<script>
  addEventListener('DOMContentLoaded', () => {
    window.footfall?.event('purchase',
      { amount: 29, currency: 'USD' });
  });
</script>`;

const DAY_CHOICES = Array.from({ length: MAX_ARRIVAL_DAYS }, (_, index) => index + 1);

export function MeasureSwitches({ site }: { site: Site }): ReactNode {
  const t = useTranslations('siteSettings.measures');
  const ui = useTranslations('ui');
  const { values, isEdited, saveAtOnce, api } = useDraft(site, `/sites/${site.id}`);
  // The page is long, so how a save went is told beside the switch that was moved.
  const [lastMoved, setLastMoved] = useState<SwitchName>();

  function save(name: SwitchName, changes: Partial<SiteSettings>): void {
    setLastMoved(name);
    void saveAtOnce(changes);
  }

  const extras: Partial<Record<SwitchName, ReactNode>> = {
    event: values.labels.includes('event') && <CodeBlock code={EVENT_USAGE} />,
    arrivalDays: values.arrivalDays > 0 && (
      <SelectField
        label={t('remember')}
        className="max-w-48"
        value={values.arrivalDays}
        onChange={({ target }) => save('arrivalDays', { arrivalDays: Number(target.value) })}
      >
        {DAY_CHOICES.map((days) => (
          <option key={days} value={days}>
            {t('days', { days })}
          </option>
        ))}
      </SelectField>
    ),
  };
  const progress =
    isEdited || api.pending ? <span className="text-muted">{ui('saving')}</span> : api.done && ui('saved');

  const group = (key: keyof typeof SWITCH_GROUPS): ReactNode => (
    <Card title={t(`groups.${key}`)}>
      {SWITCH_GROUPS[key].map((name) => (
        <SwitchRow
          key={name}
          site={values}
          name={name}
          onChange={(on) => save(name, changeOf(values, name, on))}
          progress={name === lastMoved && progress}
        >
          {extras[name]}
          {name === lastMoved && <Notice tone="error">{api.error}</Notice>}
        </SwitchRow>
      ))}
    </Card>
  );

  return (
    <>
      {group('pages')}
      {group('sources')}
      {group('events')}
      <GoalPagesForm site={site} />
      {group('public')}
      {group('views')}
    </>
  );
}
