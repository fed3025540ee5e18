import type { SqlReader } from '@/lib/db/database';

export interface Holdings {
  sites: number;
  bots: number;
  people: number;
}

export async function holdingsOf(db: SqlReader): Promise<Holdings> {
  const [holdings] = await db.query<Holdings>(
    `SELECT (SELECT COUNT(*) FROM "Site") AS "sites", (SELECT COUNT(*) FROM "Bot") AS "bots",
       (SELECT COUNT(*) FROM "User") AS "people"`,
  );
  return holdings as Holdings;
}

export function describeHoldings({ sites, bots, people }: Holdings): string {
  const counted = (count: number, one: string, many: string): string => `${count} ${count === 1 ? one : many}`;
  return `${counted(sites, 'site', 'sites')}, ${counted(bots, 'bot', 'bots')} and ${counted(people, 'person', 'people')}`;
}
