import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { LANGUAGE_NAMES } from '@/components/i18n/language-names';
import { Choice, SelectField, TextField } from '@/components/ui/fields';
import { NumberField } from '@/components/ui/parsed-fields';
import { ResourceCheckboxes } from '@/components/ui/resource-checkboxes';
import type { NamedResource } from '@/lib/accounts/resources';
import { MAX_SILENCE_HOURS, TOPICS, type Topic } from '@/lib/alerts/alert';
import type { DestinationSettings } from '@/lib/alerts/destinations';
import { LOCALES, type Locale } from '@/lib/common/locale';

export type Settings = Omit<DestinationSettings, 'target'>;

interface SettingsFieldsProps {
  value: Settings;
  onChange(changes: Partial<Settings>): void;
  available: NamedResource[];
  /** The target's fields, which stand between the name and the topics. */
  children: ReactNode;
}

/** Gives a check that asks before saving a destination with nothing ticked, and is false if the answer is no. */
export function useConfirmUnticked(): (settings: Partial<Settings>) => boolean {
  const t = useTranslations('alerts.destination');
  return ({ topics, resources }) => {
    if (topics?.length === 0) return confirm(t('noTopics'));
    return resources?.length !== 0 || confirm(t('noResources'));
  };
}

function Group({ legend, children }: { legend: string; children: ReactNode }): ReactNode {
  return (
    <fieldset className="grid min-w-0 content-start gap-2.5">
      <legend className="mb-2 font-medium">{legend}</legend>
      {children}
    </fieldset>
  );
}

export function SettingsFields({ value, onChange, available, children }: SettingsFieldsProps): ReactNode {
  const t = useTranslations('alerts.destination');
  const { name, locale, topics, resources, silenceHours } = value;

  function tick(topic: Topic, isTicked: boolean): void {
    onChange({ topics: TOPICS.filter((each) => (each === topic ? isTicked : topics.includes(each))) });
  }

  return (
    <>
      <div className="grid gap-4 sm:grid-cols-2">
        <TextField
          name="name"
          label={t('name')}
          value={name}
          onChange={({ target }) => onChange({ name: target.value })}
          maxLength={80}
          required
        />
        <SelectField
          name="locale"
          label={t('language')}
          value={locale}
          onChange={({ target }) => onChange({ locale: target.value as Locale })}
        >
          {LOCALES.map((each) => (
            <option key={each} value={each} lang={each}>
              {LANGUAGE_NAMES[each]}
            </option>
          ))}
        </SelectField>
      </div>
      {children}
      <div className="grid gap-5 sm:grid-cols-2 sm:gap-4">
        <Group legend={t('tellOf')}>
          {TOPICS.map((topic) => (
            <Choice
              key={topic}
              name="topics"
              value={topic}
              label={t(`topics.${topic}`)}
              hint={t(`topicHints.${topic}`)}
              checked={topics.includes(topic)}
              onChange={({ target }) => tick(topic, target.checked)}
            />
          ))}
        </Group>
        <div className="grid content-start gap-5">
          <NumberField
            name="silenceHours"
            label={t('silenceHours')}
            min={1}
            max={MAX_SILENCE_HOURS}
            value={silenceHours}
            onChange={(hours) => onChange({ silenceHours: hours })}
          />
          <Group legend={t('which')}>
            <Choice
              type="radio"
              name="reach"
              label={t('all')}
              checked={!resources}
              onChange={() => onChange({ resources: null })}
            />
            <Choice
              type="radio"
              name="reach"
              label={t('some')}
              checked={Boolean(resources)}
              onChange={() => onChange({ resources: [] })}
            />
            {resources && (
              <ResourceCheckboxes
                available={available}
                chosen={resources}
                onChange={(chosen) => onChange({ resources: chosen })}
                labelOf={({ kind, id, name }) => (kind === 'bot' ? t('bot', { id }) : name)}
                className="ml-6.5"
              />
            )}
          </Group>
        </div>
      </div>
    </>
  );
}
