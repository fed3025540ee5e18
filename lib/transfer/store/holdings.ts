import { z } from 'zod';
import type { SqlReader } from '@/lib/db/database';
import { selectOne } from '@/lib/db/select';

const holdingsRow = z.object({ sites: z.number(), bots: z.number(), people: z.number() });
export type Holdings = z.output<typeof holdingsRow>;

export function holdingsOf(db: SqlReader): Promise<Holdings> {
  return selectOne(
    db,
    holdingsRow,
    `SELECT (SELECT COUNT(*) FROM "Site") AS "sites", (SELECT COUNT(*) FROM "Bot") AS "bots",
       (SELECT COUNT(*) FROM "User") AS "people"`,
  );
}

export function describeHoldings({ sites, bots, people }: Holdings): string {
  const counted = (count: number, one: string, many: string): string => `${count} ${count === 1 ? one : many}`;
  return `${counted(sites, 'site', 'sites')}, ${counted(bots, 'bot', 'bots')} and ${counted(people, 'person', 'people')}`;
}
