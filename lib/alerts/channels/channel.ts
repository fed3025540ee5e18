import type { Alert } from '@/lib/alerts/alert';

export const TELEGRAM_API = 'https://api.telegram.org';

/** How long one attempt may take. */
export const SEND_TIMEOUT_MS = 15_000;

export const TARGET_KINDS = ['telegram', 'webhook', 'smtp'] as const;
export const SMTP_SECURITY = ['starttls', 'tls', 'none'] as const;

/** Those whose webhooks take only a format of their own. Lark is Feishu. */
export const CHAT_SERVICES = ['feishu', 'dingtalk', 'wecom', 'slack', 'discord'] as const;
export type ChatService = (typeof CHAT_SERVICES)[number];
export const WEBHOOK_FORMATS = ['footfall', ...CHAT_SERVICES] as const;
export type WebhookFormat = (typeof WEBHOOK_FORMATS)[number];

/** What a stored target never shows, and can be given anew alone. Some mail providers use a token as the user name. */
export const SECRET_PARTS = ['botToken', 'signingSecret', 'user', 'password'] as const;

export interface TelegramTarget {
  kind: 'telegram';
  botToken: string;
  chatId: string;
  /** A forum's topic. */
  threadId?: number;
  apiUrl: string;
}

export interface WebhookTarget {
  kind: 'webhook';
  url: string;
  /** Made by Footfall, to sign its own format. */
  secret: string;
  /** Left out, it goes by the URL. */
  format?: WebhookFormat;
  /** Made by Feishu or DingTalk, for a bot that checks signatures. */
  signingSecret?: string;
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

export interface Outgoing {
  /** The same at every attempt, so that a receiver can drop a repeat. */
  id: string;
  alert: Alert;
  createdAt: Date;
  /** The mail recipients that an earlier attempt reached. */
  reached: string[];
  /** Its words, with page addresses cut shorter until they fit. */
  word(fits?: (wording: Wording) => boolean): Promise<Wording>;
}

export interface SendOptions {
  now: number;
  allowPrivate: boolean;
  /** Stores the id that a Telegram group has since it became a supergroup. */
  saveChatId(chatId: string): Promise<void>;
}
