import type { Advice } from '@/lib/alerts/failure';
import type { GuardedReply } from '@/lib/http/guarded-fetch';

interface Refusal {
  code: string;
  /** The service's own words, which may still hold a secret. */
  words: string;
  advice?: Advice;
  retryAfterSeconds?: number;
}

/** How one chat service's webhook is written to. */
export interface Chat {
  /** Goes by the path wherever that is telling, so that a relay or a company's own installation is known too. */
  hasUrl(url: URL): boolean;
  /** Keeps names and page addresses from being read as markup, or as a mention of everyone. */
  escape(text: string): string;
  /** Of escaped text. Left out where the limit is far above the longest message. */
  fits?(text: string): boolean;
  request(text: string, to: { url: URL; signingSecret: string | undefined; now: number }): { url: URL; body: object };
  /** `unknown` for a reply that is not this service's. */
  outcome(reply: GuardedReply): 'delivered' | 'unknown' | Refusal;
}

export const isSuccess = ({ status }: GuardedReply): boolean => status >= 200 && status < 300;

export function withQuery(url: URL, values: Record<string, string>): URL {
  const changed = new URL(url);
  for (const [name, value] of Object.entries(values)) changed.searchParams.set(name, value);
  return changed;
}
