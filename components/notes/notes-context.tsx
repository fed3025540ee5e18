'use client';
import { createContext, useContext, type ReactNode } from 'react';
import type { ChartPoint } from '@/components/charts/series';
import { useFormat } from '@/components/i18n/format';
import type { Note } from '@/lib/common/notes';
import { notesByPoint } from './notes-by-point';

export interface DashboardNotes {
  notes: Note[];
  /** Their route in the owner API. */
  path: string;
  today: string;
  canManage: boolean;
  shareToken?: string;
}

export const NotesContext = createContext<DashboardNotes | null>(null);

export function NotesProvider({ children, ...value }: DashboardNotes & { children: ReactNode }): ReactNode {
  return <NotesContext value={value}>{children}</NotesContext>;
}

/** The notes of each point as text, which on a week or a month says the day. */
export function useNotesAt(points: readonly ChartPoint[]): string[][] {
  const format = useFormat();
  const { notes = [] } = useContext(NotesContext) ?? {};
  return notesByPoint(points, notes).map((found, index) => {
    const { from, to } = points[index]?.dates ?? {};
    return found.map(({ date, text }) => (from === to ? text : `${format.day(date, 'short')}: ${text}`));
  });
}
