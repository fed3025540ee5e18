import { formatDay } from '@/lib/common/calendar';
import { MS_PER_DAY } from '@/lib/protocol/day';
import type { Rig } from './intake-rig';

export const HISTORY_DAYS = 365;

/** Signs an owner in, and gives what loads the site's dashboard page for the last 12 months. */
export async function openDashboard({ server, site }: Pick<Rig, 'server' | 'site'>): Promise<() => Promise<void>> {
  const [, token] = await server.waitForOutput(/\/join\/([\w-]+)/);
  const account = { token, email: 'owner@example.com', password: 'a long enough password' };
  const joined = await server.fetch('/api/v1/auth/join', { method: 'POST', body: JSON.stringify(account) });
  const cookie = joined.headers
    .getSetCookie()
    .map((line) => line.split(';')[0])
    .join('; ');
  const today = Math.floor(Date.now() / MS_PER_DAY);
  const path = `/sites/${site.id}?from=${formatDay(today - HISTORY_DAYS + 1)}&to=${formatDay(today)}`;
  return async () => {
    const page = await server.fetch(path, { headers: { cookie }, redirect: 'manual' });
    const isDashboard = (await page.text()).includes(site.domain);
    if (page.status !== 200 || !isDashboard) throw new Error(`The dashboard answered ${page.status}`);
  };
}
