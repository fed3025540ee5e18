import { Plus } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useRef, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { DialogFooter, FormDialog } from '@/components/ui/dialog';
import { TextField } from '@/components/ui/fields';
import { useApi } from '@/components/ui/use-api';
import { useIsLive } from '@/components/ui/use-is-live';
import { MAX_NOTE_LENGTH, NOTE_DATES } from '@/lib/common/note-limits';
import type { Note } from '@/lib/common/notes';

interface AddNoteProps {
  path: string;
  /** The day that the form offers. */
  date: string;
  onAdded(note: Note): void;
}

export function AddNote({ path, date, onAdded }: AddNoteProps): ReactNode {
  const t = useTranslations('notes');
  const api = useApi();
  const isLive = useIsLive();
  const dialog = useRef<HTMLDialogElement>(null);

  async function add(fields: FormData): Promise<boolean> {
    const note = await api.call<Note>('POST', path, Object.fromEntries(fields));
    if (!note) return false;
    dialog.current?.close();
    onAdded(note);
    return true;
  }

  return (
    <>
      <Button variant="ghost" disabled={!isLive} onClick={() => dialog.current?.showModal()}>
        <Plus />
        {t('add')}
      </Button>
      <FormDialog ref={dialog} title={t('add')} onSubmit={add} onClose={api.reset}>
        <TextField
          name="text"
          label={t('text')}
          hint={t('whoSees')}
          placeholder={t('example')}
          maxLength={MAX_NOTE_LENGTH}
          autoComplete="off"
          required
        />
        <TextField key={date} name="date" type="date" label={t('date')} defaultValue={date} {...NOTE_DATES} required />
        <DialogFooter label={t('save')} error={api.error} pending={api.pending} />
      </FormDialog>
    </>
  );
}
