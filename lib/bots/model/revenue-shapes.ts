import { z } from 'zod';
import { missingReason, savedOnly } from './shapes';

/** Absent for a share link that shows no money. */
const money = z.number().optional();

const payers = z.object({
  payers: z.number().nullable().describe('Users who paid, each once. Never more than the payments.'),
  payersMargin: z.number().nullable(),
  payersMissing: missingReason.optional(),
});

const currencyRow = z.object({
  currency: z.string().describe('XTR is Telegram Stars.'),
  amount: money.describe('Exact, in major units, before refunds.'),
  payments: z.number(),
  refunded: money.describe('Exact, by the day of the refund.'),
  ...payers.shape,
});

const revenueDay = z.object({
  date: z.iso.date(),
  measured: z.boolean().describe('False where some of its events came before payments were counted.'),
  ...payers.shape,
  rows: z.array(currencyRow),
});

export const botRevenue = z.object({
  ...payers.shape,
  rows: z
    .array(
      currencyRow.extend({
        revenuePerPayer: z.number().nullable().optional().describe('`amount` over `payers`.'),
        revenuePerPayerMargin: z.number().nullable().optional(),
      }),
    )
    .describe('The currency with the most payments first.'),
  days: z.array(revenueDay),
  savedOnly,
});

export const botRevenueDays = z.object({
  rows: z.array(z.object({ date: z.iso.date(), ...currencyRow.shape })),
  savedOnly,
});

export type Payers = z.output<typeof payers>;
export type CurrencyRow = z.output<typeof currencyRow>;
export type RevenueDay = z.output<typeof revenueDay>;
export type BotRevenue = z.output<typeof botRevenue>;
