/** Where each site is on the web, and how asking it last went. */
import { z } from 'zod';
import type { SqlReader, SqlTransaction } from '@/lib/db/database';
import { select } from '@/lib/db/select';
import { insertRow, updateRows } from '@/lib/db/write-rows';
import type { Site } from '@/lib/sites/model/site';
import { candidateOrigins, ownOrigin } from '@/lib/sites/model/site-origins';
import { SITE_PROBLEMS } from '@/lib/sites/model/titles';

const text = z.string().nullable().default(null);
const number = z.number().default(0);

const storedSource = z.object({
  typedOrigin: text,
  seenOrigin: text,
  candidates: text,
  origin: text,
  homeTitle: text,
  missingTitle: text,
  surveyedAt: number,
  problem: z.enum(SITE_PROBLEMS).nullable().catch(null),
  failures: number,
  retryAt: number,
});
export type TitleSource = z.output<typeof storedSource>;

/** What was found under another domain or address is left out. */
export async function readSource(db: SqlReader, site: Site): Promise<TitleSource> {
  const [stored] = await select(db, storedSource, 'SELECT * FROM "TitleSource" WHERE "siteKey" = ?', [site.key]);
  const hints = { typedOrigin: stored?.typedOrigin ?? null, seenOrigin: stored?.seenOrigin ?? null };
  const candidates = candidateOrigins(site, hints).join(' ');
  if (stored?.candidates !== candidates) return storedSource.parse({ ...hints, candidates });
  return { ...stored, origin: ownOrigin(site, stored.origin) ?? null };
}

/** The origin that answered, or else the likeliest. */
export async function readLiveOrigin(db: SqlReader, site: Site): Promise<string> {
  const source = await readSource(db, site);
  return source.origin ?? candidateOrigins(site, source)[0];
}

export async function changeSource(sql: SqlTransaction, siteKey: number, changes: Partial<TitleSource>): Promise<void> {
  await insertRow(sql, 'TitleSource', { siteKey }, 'DO NOTHING');
  await updateRows(sql, 'TitleSource', { siteKey }, changes);
}

export function noteSeenOrigin(sql: SqlTransaction, siteKey: number, seenOrigin: string): Promise<void> {
  return changeSource(sql, siteKey, { seenOrigin });
}
