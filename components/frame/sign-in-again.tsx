'use client';
import { useTranslations } from 'next-intl';
import { useCallback, useEffect, useRef, useState, type ReactNode } from 'react';
import { DialogFooter, FormDialog } from '@/components/ui/dialog';
import { TextField } from '@/components/ui/fields';
import { AskToSignIn } from '@/components/ui/sign-in-context';
import { useApi } from '@/components/ui/use-api';

const SIGNED_IN = 'signed-in';

function SignInDialog({ onEnd }: { onEnd(isSignedIn: boolean): void }): ReactNode {
  const t = useTranslations('ui');
  const api = useApi();
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => dialog.current?.showModal(), []);

  async function signIn(fields: FormData): Promise<void> {
    const reply = await api.call('POST', '/auth/sign-in', Object.fromEntries(fields), { refresh: false });
    if (reply) dialog.current?.close(SIGNED_IN);
  }

  return (
    <FormDialog
      ref={dialog}
      title={t('signInAgain.title')}
      onSubmit={signIn}
      onClose={({ currentTarget }) => onEnd(currentTarget.returnValue === SIGNED_IN)}
    >
      <p className="leading-relaxed text-muted">{t('signInAgain.text')}</p>
      <TextField name="email" label={t('signInAgain.email')} type="email" autoComplete="username" required />
      <TextField
        name="password"
        label={t('signInAgain.password')}
        type="password"
        autoComplete="current-password"
        required
      />
      <DialogFooter label={t('signInAgain.submit')} error={api.error} pending={api.pending} />
    </FormDialog>
  );
}

/** Lets the forms inside it outlive a session. */
export function SignInAgain({ children }: { children: ReactNode }): ReactNode {
  const [waiting, setWaiting] = useState<((isSignedIn: boolean) => void)[]>([]);
  const ask = useCallback(() => new Promise<boolean>((resolve) => setWaiting((others) => [...others, resolve])), []);

  function end(isSignedIn: boolean): void {
    for (const resolve of waiting) resolve(isSignedIn);
    setWaiting([]);
  }

  return (
    <>
      <AskToSignIn value={ask}>{children}</AskToSignIn>
      {waiting.length > 0 && <SignInDialog onEnd={end} />}
    </>
  );
}
