/** Turns a `/start` payload into a channel. The middleware and the server both use it, so they agree. */

export interface PayloadRule {
  match: 'exact' | 'prefix';
  payload: string;
  channel?: string;
}

/** The channel of a /start payload, or undefined where no rule claims it. */
export function channelOf(payload: string, rules: readonly PayloadRule[]): string | undefined {
  for (const rule of rules) {
    if (rule.match === 'exact' ? payload !== rule.payload : !payload.startsWith(rule.payload)) continue;
    const channel = rule.channel ?? (rule.match === 'exact' ? payload : payload.slice(rule.payload.length));
    if (channel) return channel;
  }
  return undefined;
}
