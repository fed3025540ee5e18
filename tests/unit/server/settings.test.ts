import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readSettings, VARIABLE_NAMES } from '@/lib/server/settings';

test('no settings are needed, and an empty variable counts as unset', () => {
  const defaults = { port: 3000, host: '127.0.0.1', rateLimit: 600, databaseUrl: undefined, redis: undefined };
  expect(readSettings({})).toMatchObject(defaults);
  expect(readSettings({ PORT: '', DATABASE_URL: '', REDIS_URL: '' })).toMatchObject(defaults);
});

test('lists and addresses are read as people write them', () => {
  expect(
    readSettings({
      FOOTFALL_URL: 'https://Stats.example.com/',
      FOOTFALL_TRUST_PROXY: 'loopback, 10.1.2.3',
      REDIS_CLUSTER_NODES: 'a:7000, [::1]:7001',
    }),
  ).toMatchObject({
    publicUrl: 'https://stats.example.com',
    trustedProxies: ['127.0.0.0/8', '::1/128', '10.1.2.3/32'],
    redis: {
      clusterNodes: [
        { host: 'a', port: 7000 },
        { host: '::1', port: 7001 },
      ],
    },
  });
});

test.each([
  ['rediss://counter:p%2Cw%40@a:7000,b:7001', { tls: true, username: 'counter', password: 'p,w@' }],
  ['a:7000,redis://:100%@b:7001', { tls: false, username: '', password: '100%' }],
  ['rediss://a:7000,rediss://b:7001', { tls: true }],
])('the cluster %s is reached as its URL says', (REDIS_CLUSTER_NODES, access) => {
  const clusterNodes = [
    { host: 'a', port: 7000 },
    { host: 'b', port: 7001 },
  ];
  expect(readSettings({ REDIS_CLUSTER_NODES }).redis).toEqual({ clusterNodes, ...access });
});

test.each([
  ['PORT', 'eighty'],
  ['PORT', '70000'],
  ['DATABASE_URL', 'mysql://user:hunter2@host/name'],
  ['REDIS_URL', 'hunter2@host:6379'],
  ['REDIS_URL', 'redis://:hunter2%@host:6379'],
  ['REDIS_CLUSTER_NODES', 'hunter2'],
  ['REDIS_CLUSTER_NODES', 'redis://hunter2@host:7000'],
  ['REDIS_URL', 'redis://host:6379/hunter2'],
  ['FOOTFALL_URL', 'https://example.com/stats?hunter2'],
  ['FOOTFALL_URL', 'https://example.com/hunter2 x'],
  ['FOOTFALL_URL', 'https://example.com/api/hunter2'],
  ['FOOTFALL_URL', 'https://example.com/hunter2/_next'],
  ['FOOTFALL_TRUST_PROXY', 'true'],
  ['FOOTFALL_RATE_LIMIT', '-1'],
  ['FOOTFALL_TELEGRAM_KEYS', 'test,123:hunter2'],
  ['FOOTFALL_ALLOW_PRIVATE_FETCH', 'hunter2'],
])('%s=%s gets one line that names the variable and not its value', (name, value) => {
  expect(() => readSettings({ [name]: value })).toThrow(new RegExp(`^${name} must (?!.*hunter2).*\\.$`));
});

test.each([
  ['https://Stats.example.com:443/', 'https://stats.example.com'],
  ['https://example.com/tools/stats/', 'https://example.com/tools/stats'],
])('FOOTFALL_URL=%s is %s', (FOOTFALL_URL, publicUrl) => {
  expect(readSettings({ FOOTFALL_URL }).publicUrl).toBe(publicUrl);
});

test('the docs list exactly the variables that are read', () => {
  const documented = [...readFileSync('docs/settings.md', 'utf8').matchAll(/^\| `([A-Z_]+)`/gm)].map(
    ([, name]) => name,
  );
  expect(documented.sort()).toEqual([...VARIABLE_NAMES].sort());
});
