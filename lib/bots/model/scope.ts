import type { SqlReader } from '@/lib/db/database';
import type { NamingSettings } from './bot';
import type { Horizon } from './retention';
import type { SketchRef } from './sketch-ref';

/** What the queries of one bot read from. */
export interface BotScope {
  db: SqlReader;
  botId: string;
  settings: NamingSettings;
  today: number;
  horizon: Horizon;
  countUnion(sketches: readonly SketchRef[]): Promise<number>;
}
