/** A bot's revenue, cohorts, funnels and channels against exact sets. The figures are the same on any machine. */
import assert from 'node:assert/strict';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { dispatch } from '@/lib/api/dispatch';
import { sum } from '@/lib/common/lists';
import { createRuntime } from '@/lib/server/runtime';
import { readSettings } from '@/lib/server/settings';
import type { BenchLine, Finding } from './line';
import { simulate, SIMULATED_DAYS, totalOf, type Outcome, type Score } from './simulated-bot/simulate';

/** Users a day, and how many bots of that size are simulated. */
const SIZES = [
  [300, 10],
  [100_000, 1],
] as const;
const LEAST_WITHIN = 0.9;
const TOKEN = 'a-token-for-the-benchmark';

async function simulateBot(dailyUsers: number, seed: number): Promise<Outcome> {
  const dataDir = mkdtempSync(join(tmpdir(), 'footfall-bench-'));
  const env = {
    FOOTFALL_DATA_DIR: dataDir,
    FOOTFALL_ADMIN_TOKEN: TOKEN,
    HLL_SECRET: 'the same secret in every run of this line',
  };
  let now = 0;
  const runtime = await createRuntime(readSettings(env), () => now);

  async function call(path: string, body?: object): Promise<unknown> {
    const headers = { host: 'localhost', authorization: `Bearer ${TOKEN}` };
    const init = body ? { headers, method: 'POST', body: JSON.stringify(body) } : { headers };
    const request = new Request(`http://localhost/api/v1${path}`, init);
    const response = await dispatch(request, runtime, { address: '127.0.0.1', viaTrustedProxy: false });
    assert(response.ok, `${path} answered ${response.status}`);
    return response.json();
  }

  try {
    const setTime = (time: number): void => void (now = time);
    return await simulate({ intake: runtime.bots.intake, get: call, post: call, setTime }, dailyUsers, seed);
  } finally {
    await runtime.close();
    rmSync(dataDir, { recursive: true, force: true });
  }
}

const shareWithin = ({ within, shown }: Score): string => `${((100 * within) / shown).toFixed(1)}%`;

async function measure(dailyUsers: number, bots: number): Promise<Finding> {
  const outcomes: Outcome[] = [];
  for (let seed = 1; seed <= bots; seed++) outcomes.push(await simulateBot(dailyUsers, seed));
  const sums = totalOf(outcomes.map((outcome) => outcome.sums));
  const eachBot = outcomes.map(({ estimates }) => totalOf(Object.values(estimates)));
  const all = totalOf(eachBot);
  const byKind = Object.keys(outcomes[0]?.estimates ?? {}).map((name) => {
    const score = totalOf(outcomes.flatMap(({ estimates }) => estimates[name] ?? []));
    return `${name} ${shareWithin(score)} of ${score.shown}`;
  });
  const worst = eachBot.reduce((a, b) => (a.within / a.shown <= b.within / b.shown ? a : b));
  const meanUsers = Math.round(sum(outcomes, (outcome) => outcome.dailyUsers) / bots).toLocaleString('en');
  return {
    work: `${SIMULATED_DAYS} simulated days at ${meanUsers} users a day, ${bots} ${bots === 1 ? 'bot' : 'bots'}`,
    measured: `${shareWithin(all)} of ${all.shown} estimates within their margins, ${shareWithin(worst)} in the worst bot; ${all.hidden} hidden; ${sums.within} of ${sums.shown} sums exact`,
    baseline: 'exact sets',
    result: byKind.join(', '),
    target: `${LEAST_WITHIN * 100}% in each bot; every sum`,
    holds: worst.within >= LEAST_WITHIN * worst.shown && sums.within === sums.shown,
  };
}

export const lines: BenchLine[] = [
  {
    name: 'bot-outcomes',
    async run({ quick }) {
      const findings = [];
      for (const [dailyUsers, bots] of quick ? [[300, 1] as const] : SIZES)
        findings.push(await measure(dailyUsers, bots));
      return findings;
    },
  },
];
