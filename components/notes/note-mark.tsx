/** How a chart shows notes: on its plot, and in its legend, tooltip and table. */
import { Flag } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';

/** More would push the tooltip off the chart. The list below it has them all. */
const NOTES_IN_TOOLTIP = 3;

export function NoteMark({ x1, y1, y2 }: { x1: number; y1: number; y2: number }): React.JSX.Element {
  const top = Math.min(y1, y2) - 9;
  return (
    <g data-note-mark stroke="var(--color-muted)" fill="var(--color-muted)">
      <line x1={x1} x2={x1} y1={top} y2={Math.max(y1, y2)} strokeOpacity={0.5} />
      <path d={`M${x1} ${top} h7 v6 h-7 z`} strokeLinejoin="round" />
    </g>
  );
}

function NoteIcon(): ReactNode {
  return <Flag className="size-3 shrink-0 fill-current text-muted" />;
}

export function NoteKey(): ReactNode {
  const t = useTranslations('notes');
  return (
    <span className="inline-flex items-center gap-1.5">
      <NoteIcon />
      {t('key')}
    </span>
  );
}

export function NoteLine({ text, className }: { text: string; className?: string }): ReactNode {
  return (
    <p className="flex items-start gap-1.5 wrap-anywhere [&>svg]:mt-1">
      <NoteIcon />
      <span className={className}>{text}</span>
    </p>
  );
}

export function TooltipNotes({ notes }: { notes: string[] }): ReactNode {
  const t = useTranslations('notes');
  const others = notes.length - NOTES_IN_TOOLTIP;
  return (
    <div className="mt-0.5 grid gap-1 border-t pt-1.5">
      {notes.slice(0, NOTES_IN_TOOLTIP).map((text, index) => (
        <NoteLine key={index} text={text} className="line-clamp-3" />
      ))}
      {others > 0 && <p className="text-muted">{t('more', { count: others })}</p>}
    </div>
  );
}
