import { Upload } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useState, type ReactNode } from 'react';
import { classes } from '@/components/ui/classes';

interface FilePickerProps {
  label: string;
  hint: string;
  disabled: boolean;
  onPick(file: File): void;
}

/** The native input covers the box, so clicking, dropping and the keyboard all work as the browser has them. */
export function FilePicker({ label, hint, disabled, onPick }: FilePickerProps): ReactNode {
  const t = useTranslations('transfer.picker');
  const [isOver, setIsOver] = useState(false);
  return (
    <div
      className={classes(
        'relative grid justify-items-center gap-1 rounded-xl border border-dashed px-4 py-8 text-center transition-colors',
        'outline-offset-2 outline-accent has-focus-visible:outline-2',
        isOver ? 'border-accent bg-accent-soft' : 'border-edge hover:bg-sunken',
        disabled && 'opacity-50',
      )}
    >
      <Upload className="mb-1 size-5 text-muted" />
      <p>
        <span className="font-medium text-accent">{label}</span>
        {t('orDrop')}
      </p>
      <p className="text-[13px] text-muted">{hint}</p>
      <input
        type="file"
        aria-label={label}
        title=""
        disabled={disabled}
        className="absolute inset-0 size-full cursor-pointer opacity-0 file:cursor-pointer"
        onDragEnter={() => setIsOver(true)}
        onDragLeave={() => setIsOver(false)}
        onDrop={() => setIsOver(false)}
        onChange={({ target }) => {
          const [file] = target.files ?? [];
          if (file) onPick(file);
          // So that the same file can be chosen again once it is mended.
          target.value = '';
        }}
      />
    </div>
  );
}
