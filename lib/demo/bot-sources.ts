/** Where a simulated bot's users come from, and what sort of users each source brings. */
import type { ChannelRule } from '@/lib/bots/model/bot';
import type { Weights } from './random';

export const CHANNEL_RULES: ChannelRule[] = [
  { match: 'prefix', payload: 'src_' },
  { match: 'prefix', payload: 'ref_', channel: 'invitations' },
];

/** Chances, each among those who got past the step before. */
interface Quality {
  /** Of doing anything after /start. */
  tries: number;
  /** Of becoming a regular. */
  stays: number;
  /** Of opening the checkout, on each visit. */
  shops: number;
}

export interface Source {
  /** Of its /start links. One that ends in _ is followed by an id. */
  payload?: string;
  quality: Quality;
}

const ORDINARY: Quality = { tries: 0.85, stays: 0.12, shops: 0.025 };

export const UNPAID_SOURCES: Weights<Source> = [
  [{ quality: ORDINARY }, 30],
  [{ payload: 'src_blog', quality: ORDINARY }, 27],
  [{ payload: 'ref_', quality: { tries: 0.9, stays: 0.16, shops: 0.025 } }, 22],
  [{ payload: 'src_bot_catalog', quality: { tries: 0.65, stays: 0.08, shops: 0.025 } }, 18],
  [{ payload: 'login_', quality: ORDINARY }, 3],
];

interface Ad extends Source {
  channel: string;
  startsPerDay: number;
  starsPerWeek: number;
}

function ad(channel: string, terms: Omit<Ad, 'channel' | 'payload'>): Ad {
  return { channel, payload: `src_${channel}`, ...terms };
}

/** Its starts cost the most, and they come back and pay. */
const GOOD_AD = ad('hiking_ad', {
  startsPerDay: 11,
  starsPerWeek: 1_500,
  quality: { tries: 0.95, stays: 0.45, shops: 0.045 },
});

/** By its number of starts and their price, it looks like the better buy. */
const POOR_AD = ad('giveaway_ad', {
  startsPerDay: 24,
  starsPerWeek: 1_500,
  quality: { tries: 0.22, stays: 0.06, shops: 0.025 },
});

export const ADS = [GOOD_AD, POOR_AD];

/** One large post with the poor ad's link, whose readers come only for the prize. */
export const GIVEAWAY = { ...POOR_AD, quality: { ...POOR_AD.quality, tries: 0.03 }, starts: 480, stars: 5_000 };
