import type { ServerResponse } from 'node:http';
import type { PlainReply } from '@/lib/http/plain';

const LINGER_MS = 1_000;

/**
 * Ends a reply whose request is still arriving, without reading the rest. Closing at once would reset the connection,
 * and the client could lose the reply that says what was wrong.
 */
export function endUnread(response: ServerResponse): void {
  response.req.pause();
  const timer = setTimeout(() => response.end(), LINGER_MS);
  response.once('close', () => clearTimeout(timer));
}

function writeHead(response: ServerResponse, { status, headers, body }: PlainReply): void {
  const lines = ['x-content-type-options', 'nosniff'];
  for (const name in headers) if (name !== lines[0]) lines.push(name, headers[name] as string);
  if (status !== 204 && status !== 304) lines.push('content-length', String(Buffer.byteLength(body)));
  response.writeHead(status, lines);
}

export function sendReply(response: ServerResponse, reply: PlainReply): void {
  writeHead(response, reply);
  response.end(reply.body);
}

/** Answers, then closes the connection with the rest of the request unread. */
export function sendReplyAndCutOff(response: ServerResponse, reply: PlainReply): void {
  response.shouldKeepAlive = false;
  writeHead(response, reply);
  response.write(reply.body);
  endUnread(response);
}
