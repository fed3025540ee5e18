import { z } from 'zod';
import { revenueTable } from '@/lib/api/revenue-table';
import { defineRoute, type Route } from '@/lib/api/route';
import { rangeQuery } from '@/lib/api/schemas';
import { invalid } from '@/lib/common/errors';
import { MAX_AMOUNT, readMoney, type Money } from '@/lib/common/money';
import type { CsvTable } from '@/lib/http/csv';
import { countBackendEvent, EVENT_ID_HOURS } from '@/lib/sites/intake/backend-events';
import { cleanValue, MAX_VALUE_LENGTH } from '@/lib/sites/intake/label-fields';
import { NO_VALUE } from '@/lib/sites/model/arrivals';
import {
  brokenPages,
  CONVERSION_LISTS,
  conversionRow,
  conversions,
  type Conversions,
} from '@/lib/sites/model/conversions';
import { siteBrokenPages } from '@/lib/sites/queries/broken-pages';
import { siteConversions } from '@/lib/sites/queries/conversions';
import { requireSite } from '@/lib/sites/store/records';
import { listQuery } from './labels';
import { scopeOf } from './site-scope';

const MAX_ID_LENGTH = 256;
const ID_RULE = `must be a whole number, or text of 1 to ${MAX_ID_LENGTH} characters`;

/** Cleaned and cut as a browser's is, so that both have one row. */
const name = z
  .string()
  .max(10 * MAX_VALUE_LENGTH)
  .overwrite(cleanValue);

const backendEvent = z.strictObject({
  id: z
    .union([z.string().min(1, ID_RULE).max(MAX_ID_LENGTH, ID_RULE), z.int(ID_RULE)], ID_RULE)
    .describe(`Such as an order number. It counts once in ${EVENT_ID_HOURS} hours; 7 and "7" are one id.`),
  name: name.min(1, 'must not be empty').describe(`Cut to ${MAX_VALUE_LENGTH} characters`),
  amount: z.number().min(0).max(MAX_AMOUNT).nullish().describe('In the currency’s major unit, such as 29.9'),
  currency: z
    .string()
    .regex(/^[A-Za-z]{3}$/, 'must be a code of three letters, such as USD')
    .nullish()
    .describe('Required with `amount`'),
  campaign: name.nullish().describe('Credits the event and its amount to this campaign'),
});

function moneyOf({ amount, currency }: z.output<typeof backendEvent>): Money | undefined {
  if (amount == null) return undefined;
  if (currency == null)
    throw invalid('currency: is required with an amount.', { path: ['currency'], rule: 'required' });
  const money = readMoney(amount, currency);
  if (typeof money === 'string') throw invalid(money);
  return money;
}

/** A file has no place for `none` but a row, and without it would fall short of the event's totals. */
function conversionsTable({ by, rows, none }: Conversions): CsvTable {
  const noneRows = none.events ? [{ name: NO_VALUE, ...none, isUnknown: false, isOther: false }] : [];
  return revenueTable(by === 'landing' ? conversionRow : conversionRow.omit({ page: true }), [...rows, ...noneRows]);
}

export const conversionRoutes: Route[] = [
  defineRoute({
    method: 'GET',
    path: '/sites/{siteId}/conversions',
    summary: 'One event’s conversions and revenue by source, referring site, campaign or landing page',
    access: 'read',
    query: rangeQuery.extend({
      event: name.min(1, 'must not be empty').describe('The event’s name'),
      by: z.enum(CONVERSION_LISTS).default('source'),
      ...listQuery,
    }),
    reply: conversions,
    table: conversionsTable,
    handle: async (context) => siteConversions(await scopeOf(context), context.query),
  }),
  defineRoute({
    method: 'GET',
    path: '/sites/{siteId}/broken-pages',
    summary: 'Addresses that were not found',
    access: 'read',
    query: rangeQuery.extend(listQuery),
    reply: brokenPages,
    handle: async (context) => siteBrokenPages(await scopeOf(context), context.query.limit),
  }),
  defineRoute({
    method: 'POST',
    path: '/sites/{siteId}/events',
    summary: 'Count an event from the site’s back end, on today’s date. It adds no conversion.',
    access: 'manage',
    body: backendEvent,
    reply: z.object({
      accepted: z.int().describe('1 once the event is committed'),
      duplicates: z.int().describe('1 where this id was counted already, and nothing was added'),
    }),
    async handle({ services, params, body }) {
      const { db, clock } = services;
      const event = {
        id: String(body.id),
        name: body.name,
        money: moneyOf(body),
        campaign: body.campaign ?? undefined,
      };
      const [site, serverKey] = await Promise.all([requireSite(db, params.siteId), services.serverKey()]);
      const isNew = await countBackendEvent({ db, site, now: clock(), serverKey }, event);
      return { accepted: Number(isNew), duplicates: Number(!isNew) };
    },
  }),
];
