'use client';
import { ChevronRight } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useContext, useId, useState, type ReactNode } from 'react';
import { CsvLink } from '@/components/dashboard/csv-link';
import { useFormat } from '@/components/i18n/format';
import { Button } from '@/components/ui/button';
import { ConfirmButton } from '@/components/ui/confirm-button';
import { useApi } from '@/components/ui/use-api';
import type { Note } from '@/lib/common/notes';
import { AddNote } from './add-note';
import { NotesContext } from './notes-context';

/** Goes below a dashboard's main chart, whose first and last day it is given. */
export function NoteList({ from, to }: { from: string; to: string }): ReactNode {
  const t = useTranslations('notes');
  const listId = useId();
  const dashboard = useContext(NotesContext);
  const [isOpen, setOpen] = useState(false);
  const [addedDate, setAddedDate] = useState<string>();
  const format = useFormat();
  if (!dashboard) return null;
  const { path, today, canManage, shareToken } = dashboard;
  const notes = dashboard.notes.filter(({ date }) => date >= from && date <= to);
  if (!notes.length && !canManage) return null;

  function showAdded({ date }: Note): void {
    setAddedDate(date);
    setOpen(true);
  }

  const isAddedElsewhere = addedDate !== undefined && (addedDate < from || addedDate > to);
  return (
    <div className="border-t pt-1">
      <div className="flex flex-wrap items-center gap-x-1">
        {notes.length > 0 && (
          <Button variant="ghost" aria-expanded={isOpen} aria-controls={listId} onClick={() => setOpen(!isOpen)}>
            <ChevronRight className={isOpen ? 'rotate-90' : undefined} />
            {t('count', { count: notes.length })}
          </Button>
        )}
        {canManage && <AddNote path={path} date={to < today ? to : today} onAdded={showAdded} />}
        <p role="status" className="px-2 text-[13px] text-muted">
          {isAddedElsewhere && t('addedElsewhere', { date: format.day(addedDate) })}
        </p>
        {isOpen && notes.length > 0 && (
          <span className="ml-auto">
            <CsvLink path={path} params={{ from, to, share: shareToken }} of={t('title')} />
          </span>
        )}
      </div>
      <ul id={listId} aria-label={t('title')} hidden={!isOpen || !notes.length} className="px-2">
        {isOpen && notes.toReversed().map((note) => <NoteRow key={note.id} {...{ note, path, canManage }} />)}
      </ul>
    </div>
  );
}

function NoteRow({ note, path, canManage }: { note: Note; path: string; canManage: boolean }): ReactNode {
  const t = useTranslations('notes');
  const format = useFormat();
  const api = useApi();
  return (
    <li className="flex items-center gap-3 border-t py-1.5">
      <p className="flex min-w-0 flex-1 gap-x-4 max-sm:flex-col">
        <time dateTime={note.date} className="shrink-0 text-muted tabular-nums sm:w-32">
          {format.day(note.date)}
        </time>
        <span className="min-w-0 wrap-anywhere">{note.text}</span>
      </p>
      {canManage && (
        <ConfirmButton
          variant="ghost"
          label={t('delete')}
          title={t('deleteTitle')}
          error={api.error}
          onConfirm={() => api.call('DELETE', `${path}/${note.id}`)}
        >
          {note.text}
        </ConfirmButton>
      )}
    </li>
  );
}
