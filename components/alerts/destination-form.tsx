'use client';
import { useLocale, useTranslations } from 'next-intl';
import { useState, type ReactNode } from 'react';
import { LANGUAGE_NAMES } from '@/components/i18n/language-names';
import { Button } from '@/components/ui/button';
import { Choice, SelectField, TextField } from '@/components/ui/fields';
import { Form } from '@/components/ui/form';
import { Notice } from '@/components/ui/notice';
import { ResourceCheckboxes } from '@/components/ui/resource-checkboxes';
import { useApi } from '@/components/ui/use-api';
import type { NamedResource } from '@/lib/accounts/resources';
import { DEFAULT_SILENCE_HOURS, MAX_SILENCE_HOURS, TOPICS } from '@/lib/alerts/alert';
import type { ShownDestination } from '@/lib/alerts/destinations';
import { LOCALES } from '@/lib/common/locale';
import { readTarget, TargetFields } from './target-fields';

interface DestinationFormProps {
  /** Leave out to add one. */
  destination?: ShownDestination;
  resources: NamedResource[];
  onSaved(secret: string | undefined): void;
  onCancel?(): void;
}

function Group({ legend, children }: { legend: string; children: ReactNode }): ReactNode {
  return (
    <fieldset className="grid min-w-0 content-start gap-2.5">
      <legend className="mb-2 font-medium">{legend}</legend>
      {children}
    </fieldset>
  );
}

export function DestinationForm({ destination, resources, onSaved, onCancel }: DestinationFormProps): ReactNode {
  const t = useTranslations('alerts.destination');
  const ui = useTranslations('ui');
  const locale = useLocale();
  const api = useApi();
  const [setsTarget, setSetsTarget] = useState(!destination);
  const [isLimited, setIsLimited] = useState(Boolean(destination?.resources));
  const [chosen, setChosen] = useState(destination?.resources ?? []);

  async function save(form: FormData): Promise<void> {
    const body = {
      name: form.get('name'),
      locale: form.get('locale'),
      topics: form.getAll('topics'),
      silenceHours: Number(form.get('silenceHours')),
      resources: isLimited ? chosen : null,
      target: setsTarget ? readTarget(form) : undefined,
    };
    const saved = destination
      ? await api.call<{ secret?: string }>('PATCH', `/alerts/destinations/${destination.id}`, body)
      : await api.call<{ secret?: string }>('POST', '/alerts/destinations', body);
    if (saved) onSaved(saved.secret);
  }

  return (
    <Form onSubmit={save} className="grid gap-5">
      <div className="grid gap-4 sm:grid-cols-2">
        <TextField
          name="name"
          label={t('name')}
          defaultValue={destination?.name}
          maxLength={80}
          required
          autoComplete="off"
        />
        <SelectField name="locale" label={t('language')} defaultValue={destination?.locale ?? locale}>
          {LOCALES.map((each) => (
            <option key={each} value={each} lang={each}>
              {LANGUAGE_NAMES[each]}
            </option>
          ))}
        </SelectField>
      </div>
      {destination && (
        <Choice
          label={t('replace')}
          hint={t('replaceHint')}
          checked={setsTarget}
          onChange={(event) => setSetsTarget(event.target.checked)}
        />
      )}
      {setsTarget && <TargetFields initialKind={destination?.kind} />}
      <div className="grid gap-5 sm:grid-cols-2 sm:gap-4">
        <Group legend={t('tellOf')}>
          {TOPICS.map((topic) => (
            <Choice
              key={topic}
              name="topics"
              value={topic}
              label={t(`topics.${topic}`)}
              hint={t(`topicHints.${topic}`)}
              defaultChecked={destination?.topics.includes(topic) ?? true}
            />
          ))}
        </Group>
        <div className="grid content-start gap-5">
          <TextField
            name="silenceHours"
            label={t('silenceHours')}
            type="number"
            min={1}
            max={MAX_SILENCE_HOURS}
            defaultValue={destination?.silenceHours ?? DEFAULT_SILENCE_HOURS}
            required
          />
          <Group legend={t('which')}>
            <Choice
              type="radio"
              name="reach"
              label={t('all')}
              checked={!isLimited}
              onChange={() => setIsLimited(false)}
            />
            <Choice
              type="radio"
              name="reach"
              label={t('some')}
              checked={isLimited}
              onChange={() => setIsLimited(true)}
            />
            {isLimited && (
              <ResourceCheckboxes
                available={resources}
                chosen={chosen}
                onChange={setChosen}
                labelOf={({ kind, id, name }) => (kind === 'bot' ? t('bot', { id }) : name)}
                className="ml-6.5"
              />
            )}
          </Group>
        </div>
      </div>
      <Notice tone="error">{api.error}</Notice>
      <div className="flex gap-2">
        <Button type="submit" variant="primary" pending={api.pending}>
          {destination ? ui('save') : t('create')}
        </Button>
        {onCancel && <Button onClick={onCancel}>{ui('cancel')}</Button>}
      </div>
    </Form>
  );
}
