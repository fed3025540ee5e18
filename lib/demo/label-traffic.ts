/** The countries of simulated readers. arrival-traffic.ts has the other labels. */
import { isRefusal } from '@/lib/common/refusal';
import type { Database } from '@/lib/db/database';
import { readLabelReport } from '@/lib/sites/intake/label-report';
import { writeLabels } from '@/lib/sites/intake/label-writer';
import { COUNTERS } from '@/lib/sites/model/counters';
import type { Site } from '@/lib/sites/model/site';
import { readCounter, readEndDays } from '@/lib/sites/store/counters';
import { writeSiteStep } from '@/lib/sites/store/lock';
import { skewed, type Random } from './random';

/** In order of popularity. */
const TIME_ZONES = `Asia/Shanghai America/New_York Europe/Berlin Asia/Hong_Kong Asia/Tokyo Asia/Singapore Asia/Calcutta
  Europe/London Asia/Taipei America/Los_Angeles UTC America/Toronto Australia/Sydney Europe/Paris America/Sao_Paulo
  Asia/Seoul Europe/Amsterdam Asia/Jakarta Europe/Warsaw Africa/Lagos America/Mexico_City Europe/Madrid
  Africa/Johannesburg Europe/Stockholm Pacific/Auckland America/Buenos_Aires Africa/Nairobi Asia/Dubai`.split(/\s+/);

/** One for each of the visitor-days that the site has. */
export async function simulateCountries(db: Database, site: Site, random: Random): Promise<void> {
  const [from = 0, to = 0] = await readEndDays(db, site.key, 'counted');
  for (const { day, visitors } of await readCounter({ db, site, range: { from, to } }, COUNTERS.siteDay)) {
    const reports = Array.from({ length: visitors }).flatMap(() => {
      const report = readLabelReport(Buffer.from(`country\n${TIME_ZONES[skewed(random, TIME_ZONES.length)]}`), site);
      return isRefusal(report) ? [] : [{ ...report, site, day }];
    });
    await writeSiteStep(db, site.key, (sql) => writeLabels(sql, reports));
  }
}
