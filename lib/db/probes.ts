import type { Database } from './database';
import { insertRow } from './write-rows';

export async function probeReading(db: Database): Promise<void> {
  await db.query('SELECT 1');
}

/** A locked, full or read-only database still answers reads. This writes a lease that no job takes. */
export async function probeWriting(db: Database, now: number): Promise<void> {
  const row = { name: 'health', holder: '', expiresAt: now };
  await db.transaction((sql) =>
    insertRow(sql, 'JobLease', row, '("name") DO UPDATE SET "expiresAt" = excluded."expiresAt"'),
  );
}
