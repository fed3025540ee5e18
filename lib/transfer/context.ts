import type { BotServices } from '@/lib/bots/services';
import type { Clock } from '@/lib/common/clock';
import type { Log } from '@/lib/common/log';
import type { Database } from '@/lib/db/database';

export interface TransferContext {
  db: Database;
  clock: Clock;
  log: Log;
}

export interface BotTransferContext extends TransferContext {
  bots: BotServices;
}
