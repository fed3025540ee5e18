import type { Alert } from '@/lib/alerts/alert';

export const TELEGRAM_API = 'https://api.telegram.org';

/** How long one attempt may take. */
export const SEND_TIMEOUT_MS = 15_000;

export const TARGET_KINDS = ['telegram', 'webhook', 'smtp'] as const;
export const SMTP_SECURITY = ['starttls', 'tls', 'none'] as const;

export interface TelegramTarget {
  kind: 'telegram';
  botToken: string;
  chatId: string;
  apiUrl: string;
}

export interface WebhookTarget {
  kind: 'webhook';
  url: string;
  secret: string;
}

export interface SmtpTarget {
  kind: 'smtp';
  host: string;
  port: number;
  security: (typeof SMTP_SECURITY)[number];
  user?: string;
  password?: string;
  from: string;
  to: string[];
}

export type Target = TelegramTarget | WebhookTarget | SmtpTarget;

export interface Wording {
  title: string;
  /** Plain text, never markup: names and paths in it come from users. */
  body: string;
}

export interface Outgoing extends Wording {
  /** The same at every attempt, so that a receiver can drop a repeat. */
  id: string;
  alert: Alert;
  createdAt: Date;
}

export interface SendOptions {
  now: number;
  allowPrivate: boolean;
}

/** Why a message did not arrive, in words that are safe to store and show. */
export class DeliveryError extends Error {
  constructor(
    message: string,
    readonly retryAfterSeconds = 0,
  ) {
    super(message);
  }
}

const MAX_QUOTE_LENGTH = 200;

/** Another server's words, made fit to repeat: an error page may echo the credentials it was sent. */
export function quoteWithout(secrets: readonly (string | undefined)[], text: string): string {
  const hidden = secrets.reduce<string>((rest, secret) => (secret ? rest.replaceAll(secret, '…') : rest), text);
  return hidden
    .replace(/[\p{Cc}\s]+/gu, ' ')
    .trim()
    .slice(0, MAX_QUOTE_LENGTH);
}
