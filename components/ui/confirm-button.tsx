'use client';
import { useTranslations } from 'next-intl';
import { useRef, useState, type ReactNode } from 'react';
import { code } from '@/components/i18n/rich-text';
import { Button, type ButtonLook } from './button';
import { DialogFooter, FormDialog } from './dialog';
import { TextField } from './fields';

interface ConfirmButtonProps extends ButtonLook {
  /** On the button that opens the dialog and on the one that confirms. */
  label: string;
  title: string;
  /** What must be typed to go on. Leave out where asking is enough. */
  phrase?: string;
  /** The dialog closes if this gives anything but null or false, as `useApi().call` does on success. */
  onConfirm(): Promise<unknown>;
  error?: ReactNode;
  disabled?: boolean;
  /** What will happen. */
  children: ReactNode;
}

export function ConfirmButton(props: ConfirmButtonProps): ReactNode {
  const { label, title, phrase, onConfirm, error, children, variant = 'danger', ...look } = props;
  const t = useTranslations('ui');
  const dialog = useRef<HTMLDialogElement>(null);
  const [typed, setTyped] = useState('');
  const [pending, setPending] = useState(false);

  async function confirm(): Promise<void> {
    setPending(true);
    const outcome = await onConfirm().finally(() => setPending(false));
    if (outcome !== null && outcome !== false) dialog.current?.close();
  }

  return (
    <>
      <Button variant={variant} {...look} onClick={() => dialog.current?.showModal()}>
        {label}
      </Button>
      <FormDialog ref={dialog} title={title} onSubmit={confirm} onClose={() => setTyped('')}>
        <div className="leading-relaxed text-muted">{children}</div>
        {phrase !== undefined && (
          <TextField
            label={t.rich('typeToConfirm', { phrase, code })}
            value={typed}
            onChange={(event) => setTyped(event.target.value)}
            autoComplete="off"
            autoCapitalize="off"
            spellCheck={false}
          />
        )}
        <DialogFooter
          label={label}
          error={error}
          variant="danger"
          pending={pending}
          disabled={phrase !== undefined && typed.trim() !== phrase.trim()}
        />
      </FormDialog>
    </>
  );
}
