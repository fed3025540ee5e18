/** The files in tests/fixtures/releases: what each release stored and promised, with made-up data. */
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';

export const RELEASES_FOLDER = resolve('tests/fixtures/releases');

/** Every release's stores were last written at this time, and are opened at it, so that nothing in them has expired. */
export const KEPT_AT = '2025-03-10T12:00:00Z';
export const PUBLIC_URL = 'http://footfall.test';
/** Of the stand-in that the kept alert destinations name. It is below the ports that the system hands out. */
export const ALERT_PORT = 28_417;

export function settingsAt(time = KEPT_AT) {
  return {
    FOOTFALL_URL: PUBLIC_URL,
    FOOTFALL_ALLOW_PRIVATE_FETCH: 'true',
    NODE_OPTIONS: `--require ${JSON.stringify(resolve('tests/support/fixed-clock.cjs'))}`,
    TEST_NOW: time,
  };
}

export const releaseNames = () => readdirSync(RELEASES_FOLDER);

/** `pack` and `keep` gzip what they write, which `unpack` and `recall` read. */
export function releaseFiles(folder: string) {
  const path = (name: string) => resolve(RELEASES_FOLDER, folder, name);
  const read = (name: string) => readFileSync(path(name));
  const unpack = (name: string) => gunzipSync(read(`${name}.gz`));
  function write(name: string, content: string | Uint8Array) {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), content);
  }
  const pack = (name: string, content: string | Uint8Array) => write(`${name}.gz`, gzipSync(content, { level: 9 }));

  return {
    path,
    read,
    write,
    pack,
    unpack,
    keep: (name: string, value: unknown) => pack(`${name}.json`, JSON.stringify(value)),
    recall: (name: string) => JSON.parse(unpack(`${name}.json`).toString()),
    packDataFolder(dataDir: string) {
      for (const name of readdirSync(dataDir).filter((each) => !each.endsWith('-shm'))) {
        pack(`sqlite/data/${name}`, readFileSync(join(dataDir, name)));
      }
    },
    unpackDataFolder(dataDir: string) {
      for (const name of readdirSync(path('sqlite/data')).map((each) => each.replace(/\.gz$/, ''))) {
        writeFileSync(join(dataDir, name), unpack(`sqlite/data/${name}`));
      }
      return dataDir;
    },
  };
}
