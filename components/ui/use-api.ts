import { useRouter } from 'next/navigation';
import { useContext, useState, useTransition } from 'react';
import { announceChange, announcePossibleChange } from './other-tabs';
import { sendRequest, type Failure, type Method, type Outcome } from './send-request';
import { AskToSignIn } from './sign-in-context';
import { useFailureText, type Wording } from './use-failure-text';

interface CallOptions<Reply> {
  /** False only where the whole page is loaded next, as after signing in or out. */
  refresh?: boolean;
  /** The page that takes this one's place after the change. */
  goTo?(reply: Reply): string;
}

export interface Api {
  /**
   * Calls `/api/v1` + `path` and gives the reply, or null after setting `error`. After a change, this page, those
   * behind Back and those in other tabs are loaded again. If the session has ended, it asks to sign in and goes on.
   */
  call<Reply = object>(
    method: Method,
    path: string,
    body?: unknown,
    options?: CallOptions<Reply>,
  ): Promise<Reply | null>;
  /** The same, for a caller that acts on the failure. */
  attempt<Reply = object>(
    method: Method,
    path: string,
    body?: unknown,
    options?: CallOptions<Reply>,
  ): Promise<Outcome<Reply>>;
  /** Until the page shows what the call changed. */
  pending: boolean;
  /** Whether the latest call succeeded. */
  done: boolean;
  /** Why the latest call failed, in the reader's language. */
  error: string | null;
  errorCode: string | null;
  /** What the API added to the code, for a form that words the failure itself. */
  errorDetails: unknown;
  /** Forgets how the latest call ended. */
  reset(): void;
}

export function useApi(wording?: Wording): Api {
  const explain = useFailureText(wording);
  const askToSignIn = useContext(AskToSignIn);
  const router = useRouter();
  const [state, setState] = useState<'idle' | 'pending' | 'done' | Failure>('idle');
  const [refreshing, startRefresh] = useTransition();

  function showChange(nextPage?: string): void {
    announceChange();
    startRefresh(() => {
      if (nextPage) router.replace(nextPage);
      // Also drops the pages that the router keeps for Back.
      router.refresh();
    });
  }

  async function attempt<Reply>(
    method: Method,
    path: string,
    body?: unknown,
    { refresh = method !== 'GET', goTo }: CallOptions<Reply> = {},
  ): Promise<Outcome<Reply>> {
    const failedWith = (code: string): boolean => 'failure' in outcome && outcome.failure.code === code;
    setState('pending');
    let outcome = await sendRequest<Reply>(method, path, body);
    if (failedWith('unauthorized') && (await askToSignIn())) outcome = await sendRequest<Reply>(method, path, body);
    setState('failure' in outcome ? outcome.failure : 'done');
    if ('reply' in outcome && refresh) showChange(goTo?.(outcome.reply));
    if (failedWith('changed_elsewhere')) startRefresh(() => router.refresh());
    if (failedWith('network') && refresh) announcePossibleChange();
    return outcome;
  }

  const failure = typeof state === 'object' ? state : null;
  return {
    attempt,
    async call<Reply>(method: Method, path: string, body?: unknown, options?: CallOptions<Reply>) {
      const outcome = await attempt(method, path, body, options);
      return 'reply' in outcome ? outcome.reply : null;
    },
    pending: state === 'pending' || refreshing,
    done: state === 'done' && !refreshing,
    error: failure && explain(failure),
    errorCode: failure?.code ?? null,
    errorDetails: failure?.details ?? null,
    reset: () => setState((last) => (last === 'pending' ? last : 'idle')),
  };
}
