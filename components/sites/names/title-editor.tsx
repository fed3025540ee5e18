'use client';
import { useTranslations } from 'next-intl';
import { useState, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { DraftForm } from '@/components/ui/draft-form';
import { TextField } from '@/components/ui/fields';
import { useDraft } from '@/components/ui/use-draft';

interface TitleEditorProps {
  siteId: string;
  hash: string;
  title: string | null;
  /** Beside Save. */
  buttons?: ReactNode;
  /** For a form that has just been opened and closes once saved. */
  onSaved?(): void;
}

export function TitleEditor({ siteId, hash, title, buttons, onSaved }: TitleEditorProps): ReactNode {
  const t = useTranslations('names.titleEditor');
  const draft = useDraft({ title }, `/sites/${siteId}/pages/${hash}/title`);
  async function save(): Promise<void> {
    if (await draft.save()) onSaved?.();
  }
  const remove = title !== null && !draft.isEdited && (
    <Button onClick={() => draft.saveAtOnce({ title: null })}>{t('remove')}</Button>
  );
  return (
    <DraftForm
      draft={draft}
      onSubmit={save}
      className="grid max-w-xl gap-4"
      buttons={
        <>
          {remove}
          {buttons}
        </>
      }
    >
      <TextField
        name="title"
        label={t('label')}
        hint={t('hint')}
        autoFocus={Boolean(onSaved)}
        // What is typed during a slow save would be lost as the form closes.
        readOnly={Boolean(onSaved) && draft.api.pending}
        value={draft.values.title ?? ''}
        onChange={({ target }) => draft.edit({ title: target.value || null })}
      />
    </DraftForm>
  );
}

/** For a row of buttons that wraps: the form opens on a line of its own. */
export function EditTitleButton(props: Pick<TitleEditorProps, 'siteId' | 'hash' | 'title'>): ReactNode {
  const t = useTranslations('names.titleEditor');
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button size="small" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        {t(props.title === null ? 'add' : 'edit')}
      </Button>
      {isOpen && (
        <div className="order-last w-full rounded-xl border p-4">
          <TitleEditor {...props} onSaved={() => setOpen(false)} />
        </div>
      )}
    </>
  );
}
