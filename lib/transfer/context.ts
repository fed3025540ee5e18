import type { Clock } from '@/lib/common/clock';
import type { Log } from '@/lib/common/log';
import type { Database } from '@/lib/db/database';

export interface TransferContext {
  db: Database;
  clock: Clock;
  log: Log;
}
