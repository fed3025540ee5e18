import type { BotContext } from '@/lib/bots/store/context';
import type { Clock } from '@/lib/common/clock';
import type { Log } from '@/lib/common/log';
import type { Database } from '@/lib/db/database';

export interface TransferContext {
  db: Database;
  clock: Clock;
  log: Log;
}

export interface BotTransferContext extends TransferContext {
  bots: BotContext;
}
