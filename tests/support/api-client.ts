export const ADMIN_TOKEN = 'test-admin-token';

type Fetch = (path: string, init?: RequestInit) => Promise<Response>;

/** Calls below /api/v1. `send` gives any answer; the verbs give the body and throw unless it is a 2xx. */
export function apiClient(fetch: Fetch, headers: Record<string, string> = { authorization: `Bearer ${ADMIN_TOKEN}` }) {
  async function send(method: string, path: string, json?: unknown) {
    const body = json === undefined ? undefined : JSON.stringify(json);
    const response = await fetch(`/api/v1${path}`, { method, headers, body });
    const text = await response.text();
    const isJson = response.headers.get('content-type')?.includes('json');
    return { status: response.status, headers: response.headers, body: isJson ? JSON.parse(text) : text };
  }
  const verb = (method: string) => async (path: string, json?: unknown) => {
    const { status, body } = await send(method, path, json);
    if (status >= 300) throw new Error(`${method} ${path} answered ${status}: ${JSON.stringify(body)}`);
    return body;
  };
  return { send, get: verb('GET'), post: verb('POST'), put: verb('PUT'), patch: verb('PATCH'), delete: verb('DELETE') };
}
