import { encryptPlainTargets, findUnreadable } from '@/lib/alerts/stored-target';
import { reasonOf } from '@/lib/common/errors';
import { eraseEarlierRows } from '@/lib/db/erase';
import { loadHllSecret } from './data-dir';
import type { Runtime } from './runtime';
import { dropEarlierLocks } from './server-key';

/** What a starting server does about its secrets. The order matters: nothing is stored under a mistyped HLL_SECRET. */
export async function prepareSecrets({ db, bots, log, settings, serverKey }: Runtime): Promise<void> {
  await bots.checkSecret();
  const key = await serverKey();
  await dropEarlierLocks(db, loadHllSecret(settings), key);
  if (await encryptPlainTargets(db, key)) {
    await eraseEarlierRows(db, ['AlertDestination']).catch((error: unknown) =>
      log.warn(
        { reason: reasonOf(error) },
        'Alert credentials are encrypted now, but may remain in unused parts of the database’s files',
      ),
    );
  }
  const destinations = await findUnreadable(db, key);
  if (destinations.length) {
    log.warn(
      { destinations },
      'Alert credentials cannot be read under this HLL_SECRET. Enter them again under Alerts, or put the old one back',
    );
  }
}
