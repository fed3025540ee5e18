/** What the operator paid for a channel. */
import { z } from 'zod';
import type { Money } from '@/lib/common/money';
import { NAME, NAME_RULE } from './bot';

export const channelName = z.string().regex(NAME, NAME_RULE);

export interface NewCost extends Money {
  channel: string;
  day: number;
}

export const cost = z.object({
  id: z.string(),
  channel: z.string(),
  date: z.iso.date(),
  amount: z.number().describe('In the currency’s major unit'),
  currency: z.string(),
});
export type Cost = z.output<typeof cost>;
