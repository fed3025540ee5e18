/** A target as a form holds it, and as the API takes it. */
import type { Target, WebhookFormat } from '@/lib/alerts/channels/channel';

/** Typed as text. One that is empty is left to its default, or stays as it is stored. */
export type TextName =
  'botToken' | 'chatId' | 'apiUrl' | 'url' | 'signingSecret' | 'host' | 'user' | 'password' | 'from';

/** With the fields of every kind, so that trying another kind loses nothing that was typed. */
export interface TargetInput extends Partial<Record<TextName, string>> {
  kind: Target['kind'];
  threadId?: number | null;
  format?: WebhookFormat;
  port?: number;
  security?: string;
  to?: string[];
}

export const DEFAULT_PORT = 587;

const FIELDS: Record<Target['kind'], (keyof TargetInput)[]> = {
  telegram: ['botToken', 'chatId', 'threadId', 'apiUrl'],
  webhook: ['url', 'format', 'signingSecret'],
  smtp: ['host', 'port', 'security', 'user', 'password', 'from', 'to'],
};

/** Pasting brings spaces along. Only a password may mean them. */
export function trimmed(fields: Partial<TargetInput>): object {
  return Object.fromEntries(
    Object.entries(fields).map(([name, value]) => [
      name,
      typeof value === 'string' && name !== 'password' ? value.trim() : value,
    ]),
  );
}

export function toTarget(input: TargetInput): object {
  const fields = trimmed(Object.fromEntries(FIELDS[input.kind].map((name) => [name, input[name]])));
  const given = Object.entries(fields).filter(([, value]) => value !== '' && value !== null);
  return { kind: input.kind, ...Object.fromEntries(given) };
}
