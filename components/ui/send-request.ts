import type { FieldFault } from '@/lib/common/errors';
import { paths } from '@/lib/paths';

export type Method = 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';

/** The `error` of an API reply, or the code `network` where none came. */
export interface Failure {
  code: string;
  message?: string;
  details?: { fields?: FieldFault[]; [fact: string]: unknown };
}

export type Outcome<Reply> = { reply: Reply } | { failure: Failure };

/** Calls `/api/v1` + `path`. A Blob is sent as it is, any other body as JSON. */
export async function sendRequest<Reply>(method: Method, path: string, body?: unknown): Promise<Outcome<Reply>> {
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
  if (response.ok && reply) return { reply };
  return {
    failure: reply?.error?.code ? reply.error : { code: response.status === 413 ? 'body_too_large' : 'network' },
  };
}
