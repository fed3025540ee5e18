import { useLocale, useTranslations } from 'next-intl';
import { useRouter } from 'next/navigation';
import { useState, useTransition } from 'react';
import { paths } from '@/lib/paths';
import { faultyFields } from './faulty-fields';

type Method = 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';

interface Failure {
  code: string;
  message?: string;
  details?: object;
}

export interface Api {
  /**
   * Calls `/api/v1` + `path` and gives the reply, or null after setting `error`. A Blob is sent as it is, any other
   * body as JSON. After a change the page's server data is loaded again, unless `refresh` is false.
   */
  call<Reply = object>(
    method: Method,
    path: string,
    body?: unknown,
    options?: { refresh?: boolean },
  ): Promise<Reply | null>;
  pending: boolean;
  /** Whether the latest call succeeded. */
  done: boolean;
  /** Why the latest call failed, in the reader's language. */
  error: string | null;
  errorCode: string | null;
  /** What the API added to the code, for a form that words the failure itself. */
  errorDetails: unknown;
  reset(): void;
}

async function send(method: Method, path: string, body: unknown): Promise<{ reply: unknown } | { failure: Failure }> {
  const asIs = body === undefined || body instanceof Blob;
  let response: Response;
  try {
    response = await fetch(paths.api(path), {
      method,
      headers: asIs ? undefined : { 'content-type': 'application/json' },
      body: asIs ? body : JSON.stringify(body),
    });
  } catch {
    return { failure: { code: 'network' } };
  }
  const reply = await response.json().catch(() => null);
  if (response.ok) return { reply: reply ?? {} };
  return {
    failure: reply?.error?.code ? reply.error : { code: response.status === 413 ? 'body_too_large' : 'network' },
  };
}

/** `wording` gives a form's own text for the error codes it expects. */
export function useApi(wording: Record<string, string> = {}): Api {
  const t = useTranslations('ui.errors');
  const locale = useLocale();
  const router = useRouter();
  const [state, setState] = useState<'idle' | 'pending' | 'done' | Failure>('idle');
  const [refreshing, startRefresh] = useTransition();

  function explain({ code, message }: Failure): string {
    const own = wording[code];
    if (own) return own;
    const fields = code === 'invalid_request' ? faultyFields(message ?? '') : [];
    const rules = fields.map((field) => `fields.${field}` as 'fields.domain');
    if (rules.length > 0 && rules.every((rule) => t.has(rule))) return rules.map((rule) => t(rule)).join(' ');
    if (locale === 'en' && message) return message;
    const key = code as Parameters<typeof t>[0];
    // The API speaks English. Its words follow ours where they name a cause that the code does not.
    return t(t.has(key) ? key : 'other', { detail: message ?? '' });
  }

  const failure = typeof state === 'object' ? state : null;
  return {
    async call<Reply>(method: Method, path: string, body?: unknown, { refresh = method !== 'GET' } = {}) {
      setState('pending');
      const outcome = await send(method, path, body);
      setState('failure' in outcome ? outcome.failure : 'done');
      if ('failure' in outcome) return null;
      if (refresh) startRefresh(() => router.refresh());
      return outcome.reply as Reply;
    },
    pending: state === 'pending' || refreshing,
    done: state === 'done' && !refreshing,
    error: failure && explain(failure),
    errorCode: failure?.code ?? null,
    errorDetails: failure?.details ?? null,
    reset: () => setState('idle'),
  };
}
