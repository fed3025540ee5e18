import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { isSame } from '@/components/ui/draft';
import { DraftForm } from '@/components/ui/draft-form';
import { Choice } from '@/components/ui/fields';
import { useDraft } from '@/components/ui/use-draft';
import type { NamedResource } from '@/lib/accounts/resources';
import type { ShownDestination } from '@/lib/alerts/destinations';
import { SECRET_PARTS } from '@/lib/alerts/channels/channel';
import { SettingsFields, useConfirmUnticked } from './settings-fields';
import { secretToShow, type SavedSecret } from './signing-secret';
import { TargetFields } from './target-fields';
import { toTarget, trimmed, type TargetInput } from './target-input';
import { useFormWording } from './use-form-wording';

/** What the server never shows is edited as one field, whose revision tells of a change made elsewhere. */
interface Credentials extends Pick<TargetInput, (typeof SECRET_PARTS)[number]> {
  revision: string;
  replacement?: TargetInput;
}

type Values = ShownDestination & SavedSecret & { credentials: Credentials };

interface EditFormProps {
  destination: ShownDestination;
  resources: NamedResource[];
  onClose(secret?: string): void;
}

function toBody({ credentials, chatId, threadId, format, from, to, ...settings }: Partial<Values>): object {
  const { revision, replacement, ...secrets } = credentials ?? {};
  if (replacement) return { ...settings, target: toTarget(replacement) };
  return { ...settings, ...trimmed({ ...secrets, chatId, threadId, format, from, to }) };
}

export function EditForm({ destination, resources, onClose }: EditFormProps): ReactNode {
  const t = useTranslations('alerts.destination');
  const ui = useTranslations('ui');
  const confirmUnticked = useConfirmUnticked();
  const path = `/alerts/destinations/${destination.id}`;
  const draft = useDraft<Values>(destination, path, { wording: useFormWording(), toBody });
  const { values, edit } = draft;
  const { kind, chatId, threadId, from, to, credentials } = values;
  const { replacement } = credentials;

  function editStoredTarget(changes: Partial<TargetInput>): void {
    const secret = SECRET_PARTS.find((name) => name in changes);
    edit(secret ? { credentials: { ...credentials, [secret]: changes[secret] || undefined } } : changes);
  }

  function replaceWith(target: TargetInput | undefined): void {
    edit({ credentials: { ...credentials, replacement: target } });
  }

  async function save(): Promise<void> {
    const ifEdited = <Name extends 'topics' | 'resources'>(name: Name): Values[Name] | undefined =>
      isSame(values[name], destination[name]) ? undefined : values[name];
    if (!confirmUnticked({ topics: ifEdited('topics'), resources: ifEdited('resources') })) return;
    const saved = await draft.save();
    if (saved) onClose(secretToShow(saved));
  }

  return (
    <DraftForm draft={draft} onSubmit={save} buttons={<Button onClick={() => onClose()}>{ui('cancel')}</Button>}>
      <SettingsFields value={values} onChange={edit} available={resources}>
        <Choice
          label={t('replace')}
          hint={t('replaceHint')}
          checked={Boolean(replacement)}
          onChange={({ target }) => replaceWith(target.checked ? { kind, chatId, threadId, from, to } : undefined)}
        />
        {replacement && (
          <TargetFields value={replacement} onChange={(changes) => replaceWith({ ...replacement, ...changes })} />
        )}
        {!replacement && values.failure?.cause !== 'credentials_unreadable' && (
          <TargetFields value={{ ...values, ...credentials }} onChange={editStoredTarget} isStored />
        )}
      </SettingsFields>
    </DraftForm>
  );
}
