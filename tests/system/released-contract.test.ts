/** What each release promised to programs, held against the current server. Its tracker is in the browser tests. */
import { execFileSync } from 'node:child_process';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { VARIABLE_NAMES } from '@/lib/server/settings';
import { addBot, message } from '@/tests/support/bots';
import { projectWithSdk } from '@/tests/support/installed-sdk';
import { releaseFiles, releaseNames } from '@/tests/support/releases/kept';
import { breaksBetween } from '@/tests/support/releases/schema-breaks';
import { keptSqlite } from '@/tests/support/releases/stores';
import { COMMAND, startServer, type TestServer } from '@/tests/support/server';

const SCRIPTS = {
  'exports.mjs': `
    import manifest from 'footfall-sdk/package.json' with { type: 'json' };
    for (const entry of Object.keys(manifest.exports).filter((name) => !name.endsWith('.json'))) {
      for (const name of Object.keys(await import('footfall-sdk' + entry.slice(1)))) console.log(entry, name);
    }`,
  'bot.mjs': `
    import { Bot } from 'grammy';
    import { footfall } from 'footfall-sdk/telegram';
    const { options, updates } = JSON.parse(process.argv[2]);
    const counter = footfall(options);
    const bot = new Bot('1:made-up', { botInfo: { id: 1, is_bot: true, username: 'helper_bot' } });
    bot.use(counter);
    for (const update of updates) await bot.handleUpdate(update);
    console.log(await counter.flush(60_000));`,
};

const node = (cwd: string, ...args: string[]) => execFileSync(process.execPath, args, { cwd, encoding: 'utf8' }).trim();

describe.each(releaseNames())('a program written for %s', (release) => {
  const files = releaseFiles(release);
  const contract = files.recall('contract');
  let kept: ReturnType<typeof keptSqlite>;
  let server: TestServer;
  let oldSdk: string;
  beforeAll(async () => {
    kept = keptSqlite(release);
    server = await startServer({ env: kept.env });
    oldSdk = await projectWithSdk(`sdk-${release}`, server.url, SCRIPTS, files.path('footfall-sdk.tgz'));
  });
  afterAll(async () => {
    await server.close();
    kept.dispose();
  });

  test('finds every route, with its parameters, bodies and replies', async () => {
    expect(breaksBetween(contract.openApi, await server.api.get('/openapi.json'))).toEqual([]);
  });

  test('would notice a route, parameter or field that went, and a rule that got stricter', () => {
    const broken = structuredClone(contract.openApi);
    const { post } = broken.paths['/api/v1/sites'];
    const { get } = broken.paths['/api/v1/sites/{siteId}/stats'];
    delete broken.paths['/api/v1/bots'].get;
    post.requestBody.content['application/json'].schema.required.push('timeZone');
    post.requestBody.content['application/json'].schema.properties.labels.items.enum.shift();
    get.parameters = get.parameters.filter(({ name }) => name !== 'from');
    get.responses[200].content['application/json'].schema.properties.views.type = 'string';
    expect(breaksBetween(contract.openApi, broken).sort()).toEqual([
      'get /api/v1/bots is gone',
      'get /api/v1/sites/{siteId}/stats: 200: application/json: views: integer became string',
      'get /api/v1/sites/{siteId}/stats: from is gone',
      'post /api/v1/sites: body: application/json: labels: items: stricter about referrer',
      'post /api/v1/sites: body: application/json: stricter about timeZone',
    ]);
  });

  test('finds every page', async () => {
    const { site, bot, owner, siteShare, invitation } = kept.instance;
    for (const page of contract.pages) {
      const values = { siteId: site.id, botId: bot.id, token: page.startsWith('/join') ? invitation : siteShare };
      const path = page.replace(/\[(\w+)\]/g, (_, name) => values[name]);
      expect((await server.fetch(path, { headers: { cookie: owner.cookie } })).status, path).toBe(200);
    }
  });

  test('finds every command, flag and variable', () => {
    const namesIn = (help: string) => {
      let command = '';
      return [...help.matchAll(/^ +(--)?[a-z-]+( <\w+>)*/gm)].map(([name, isFlag]) =>
        isFlag ? `${command} ${name.trim()}` : (command = name.trim()),
      );
    };
    const commandsAndFlags = namesIn(contract.help).filter((name) => !name.endsWith('--help'));
    expect(commandsAndFlags).toContain('backup <file> --overwrite');
    expect(namesIn(node('.', COMMAND, '--help'))).toEqual(expect.arrayContaining(commandsAndFlags));
    expect(contract.variables).toContain('HLL_SECRET');
    expect(VARIABLE_NAMES).toEqual(expect.arrayContaining(contract.variables));
  });

  test('finds every export of the SDK', async () => {
    const exported = (project: string) => node(project, '--no-warnings', 'exports.mjs').split('\n');
    const before = exported(oldSdk);
    expect(before).toContain('./telegram footfall');
    expect(exported(await projectWithSdk('sdk-current', server.url, SCRIPTS))).toEqual(expect.arrayContaining(before));
  });

  test.each(['ids', 'pseudonyms'])('counts a bot with its own middleware, sending %s', async (sent) => {
    const bot = await addBot(server, { channelRules: [{ match: 'prefix', payload: 'ad_' }] });
    const secret = sent === 'pseudonyms' ? files.unpack('sqlite/data/hll-secret').toString().trim() : undefined;
    const start = message(1, { text: '/start ad_spring' });
    const input = {
      options: { url: server.url, botId: bot.id, key: bot.key, secret },
      updates: [start, start, message(2)],
    };
    expect(node(oldSdk, 'bot.mjs', JSON.stringify(input))).toBe('true');
    expect(await bot.stats()).toMatchObject({ users: 2, events: 2, duplicates: 1 });
    expect(await bot.rows('channel')).toMatchObject([{ name: 'spring', users: 1 }]);
  });
});
