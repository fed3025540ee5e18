import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { acceptInvitation, createInvitation } from '@/lib/accounts/invitations';
import { createShare } from '@/lib/accounts/shares';
import { isTimeZone } from '@/lib/common/calendar';
import type { Resource } from '@/lib/common/resource';
import { newId } from '@/lib/common/secrets';
import { simulateBlog, type SimulatedBlog } from '@/lib/demo/blog-traffic';
import { simulateBot } from '@/lib/demo/bot-traffic';
import { createRuntime } from '@/lib/server/runtime';
import { serve } from '@/lib/server/serve';
import { readSettings, type Environment } from '@/lib/server/settings';
import type { Command } from './command';

const EMAIL = 'demo@example.com';
const SEND_EVERY_MS = 2_000;

/** Empty counts as unset, so nothing in the user's environment or .env can lead the demo to their own stores. */
const NO_STORES = { DATABASE_URL: '', REDIS_URL: '', REDIS_CLUSTER_NODES: '', HLL_SECRET: '' };

interface Demo {
  blog: SimulatedBlog;
  password: string;
  /** Paths of share links, by what they show. */
  links: Record<string, string>;
}

function localTimeZone(): string {
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  return isTimeZone(timeZone) ? timeZone : 'UTC';
}

async function simulate(environment: Environment): Promise<Demo> {
  const now = Date.now();
  let time = now;
  const setTime = (to: number): void => void (time = to);
  const runtime = await createRuntime(readSettings(environment), () => time);
  try {
    const { db, sites, bots } = runtime;
    const blog = await simulateBlog({ db, intake: sites.intake, setTime, now, timeZone: localTimeZone() });
    const bot = await simulateBot({ bots, db, setTime, now });

    const accounts = await runtime.accounts();
    const password = newId();
    const { token } = await createInvitation(accounts, { role: 'owner', note: '', resources: [] });
    await acceptInvitation(accounts, token, { email: EMAIL, password });
    const share = async (resource: Resource): Promise<string> =>
      (await createShare(accounts, resource, { name: 'Demo', showRevenue: true }, '')).url;
    const links = {
      Blog: await share({ kind: 'site', id: blog.site.id }),
      Bot: await share({ kind: 'bot', id: bot.id }),
    };
    return { blog, password, links };
  } finally {
    await runtime.close();
  }
}

export const command: Command = {
  summary: 'Try Footfall on a year of simulated traffic, kept in a temporary folder',
  async run() {
    const dataDir = mkdtempSync(join(tmpdir(), 'footfall-demo-'));
    process.on('exit', () => rmSync(dataDir, { recursive: true, force: true }));
    const environment = { ...process.env, ...NO_STORES, FOOTFALL_DATA_DIR: dataDir, FOOTFALL_URL: '' };

    console.log('Simulating a year of traffic for a blog and a bot…');
    // Until the server takes over these signals, they would end the process without the clean-up above.
    const quit = (): never => process.exit(130);
    process.once('SIGINT', quit).once('SIGTERM', quit);
    const { blog, password, links } = await simulate(environment);
    process.off('SIGINT', quit).off('SIGTERM', quit);

    const baseUrl = await serve(environment);
    // A view that cannot be sent means the server is stopping.
    setInterval(() => void blog.sendDueViews(baseUrl, Date.now()).catch(() => {}), SEND_EVERY_MS).unref();
    console.log(`
Everything here is simulated, and is removed when you stop with Ctrl-C.

Open a dashboard, with no sign-in:
${Object.entries(links)
  .map(([name, path]) => `  ${`${name}:`.padEnd(10)}${baseUrl}${path}`)
  .join('\n')}

Or see all of it as the owner, at ${baseUrl}
  Email:    ${EMAIL}
  Password: ${password}
`);
  },
};
