'use client';
import { useTranslations } from 'next-intl';
import type { ChangeEvent, ReactNode } from 'react';
import { Card } from '@/components/ui/card';
import { CodeBlock } from '@/components/ui/code-block';
import { Switch } from '@/components/ui/fields';
import { Notice } from '@/components/ui/notice';
import { useDraft } from '@/components/ui/use-draft';
import { LABEL_EXAMPLES } from '@/lib/sites/model/label-examples';
import { AUTO_EVENTS, LABELS, type AutoEvent, type Label, type Site } from '@/lib/sites/model/site';

const EVENT_USAGE = `<button data-footfall="signup">…</button>\n\nwindow.footfall?.event('signup');`;

type Choices = Pick<Site, 'labels' | 'autoEvents'>;

interface SwitchRowProps {
  name: Label | AutoEvent;
  learnPaths: boolean;
  checked: boolean;
  onChange(event: ChangeEvent<HTMLInputElement>): void;
}

/** A switch, and beside it the whole request body that it lets out. */
function SwitchRow({ name, learnPaths, ...input }: SwitchRowProps): ReactNode {
  const t = useTranslations('labels.switches');
  const shown = name === 'download' && learnPaths ? 'namedDownload' : name;
  return (
    <div className="grid items-start gap-x-8 gap-y-3 border-t pt-4 md:grid-cols-2">
      <Switch
        label={t(`${name}.title`)}
        hint={t(`${name}.hint`)}

        {...input}
      />
      <div className="grid gap-2 rounded-xl bg-sunken p-3 text-[13px] leading-relaxed">
        <p>
          <strong className="font-medium">{t('leaves')}</strong> {t(`sends.${shown}`)}
        </p>
        <p className="text-xs text-muted">{t('example')}</p>
        <pre className="-mt-1 rounded-lg border bg-surface px-2.5 py-1.5 font-mono leading-5">
          {LABEL_EXAMPLES[shown]}
        </pre>
      </div>
    </div>
  );
}

export function LabelSwitches({ site }: { site: Choices & Pick<Site, 'id' | 'learnPaths'> }): ReactNode {
  const t = useTranslations('labels.switches');
  const ui = useTranslations('ui');
  const { values, isEdited, saveAtOnce, api } = useDraft(site, `/sites/${site.id}`);

  function row(list: keyof Choices, name: Label | AutoEvent): ReactNode {
    const chosen: string[] = values[list];
    const toggle = ({ target }: ChangeEvent<HTMLInputElement>): Promise<void> =>
      saveAtOnce({ [list]: target.checked ? [...chosen, name] : chosen.filter((each) => each !== name) });
    return (
      <SwitchRow
        key={name}
        name={name}
        learnPaths={site.learnPaths}
        checked={chosen.includes(name)}
        onChange={toggle}
      />
    );
  }

  const saved = (
    <span role="status" className="text-[13px] text-good">
      {isEdited || api.pending ? <span className="text-muted">{ui('saving')}</span> : api.done && ui('saved')}
    </span>
  );
  return (
    <>
      <Card title={t('title')} description={t('description')} actions={saved}>
        <Notice tone="error">{api.error}</Notice>
        {LABELS.map((label) => row('labels', label))}
      </Card>
      {values.labels.includes('event') && (
        <Card title={t('eventsTitle')} description={t('eventsDescription')}>
          <CodeBlock code={EVENT_USAGE} />
          {AUTO_EVENTS.map((event) => row('autoEvents', event))}
        </Card>
      )}
    </>
  );
}
