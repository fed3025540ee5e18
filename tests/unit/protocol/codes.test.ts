import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { classifyBrowser, classifySource, classifySystem } from '@/lib/protocol/classify';
import { BROWSERS, codeName, SOURCES, SYSTEMS } from '@/lib/protocol/codes';
import { SOFTWARE_CASES, SOURCE_CASES } from '@/tests/support/classification-cases';

describe('classification', () => {
  it.each(SOURCE_CASES)('of referrer "%s" with "%s" is %s', (referrer, query, name) => {
    const code = classifySource(
      referrer && new URL(referrer).hostname,
      new URLSearchParams(query).get('utm_source') ?? '',
    );
    expect(codeName('source', code)).toBe(name);
  });

  it.each(SOFTWARE_CASES)('of %s with %i touch points is %s on %s', (userAgent, touchPoints, browser, os) => {
    expect(codeName('browser', classifyBrowser(userAgent))).toBe(browser);
    expect(codeName('os', classifySystem(userAgent, touchPoints))).toBe(os);
  });

  it('finds every host of the table, by whole labels only', () => {
    for (const [code, { hosts }] of SOURCES.entries()) {
      for (const host of hosts.map((each) => each.replace('^', '').replace('*', 'co.uk'))) {
        expect(
          [host, `www.${host}`, host.toUpperCase()].map((each) => classifySource(each)),
          host,
        ).toEqual([code, code, code]);
        for (const other of [`not${host}`, `${host}munity`, `${host}.example.org`]) {
          expect(classifySource(other), other).not.toBe(code);
        }
      }
    }
  });

  it('takes no country’s ending for a source', () => {
    const letters = [...'abcdefghijklmnopqrstuvwxyz'];
    const hosts = letters.flatMap((first) => letters.map((second) => `example.${first}${second}`));
    expect(hosts.filter((host) => codeName('source', classifySource(host)) !== 'Other')).toEqual([]);
  });
});

describe('the code tables', () => {
  const docs = readFileSync('docs/protocol.md', 'utf8');
  const published = (heading: string) =>
    [
      ...docs
        .split(`### ${heading}\n`)[1]!
        .split('\n#')[0]!
        .matchAll(/^\| *(\d+ .*)\|$/gm),
    ].map(([, row]) => row!.split('|').map((cell) => cell.trim()));
  const list = (items: string[]) => items.map((item) => `\`${item}\``).join(', ');

  it('are as docs/protocol.md publishes them', () => {
    expect(published('Sources')).toEqual(
      SOURCES.map(({ name, group, hosts }, code) => [`${code}`, name, group, list(hosts)]),
    );
    expect(published('Browsers')).toEqual(BROWSERS.map(({ name, words }, code) => [`${code}`, name, list(words)]));
    expect(published('Systems')).toEqual(SYSTEMS.map(({ name, words }, code) => [`${code}`, name, list(words)]));
  });

  it('fit their fields', () => {
    expect(SOURCES.length).toBeLessThanOrEqual(256);
    expect(Math.max(BROWSERS.length, SYSTEMS.length)).toBeLessThanOrEqual(16);
  });
});
