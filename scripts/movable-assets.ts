/**
 * Next's `basePath` is fixed when it builds, but one packed build must serve under any FOOTFALL_URL. Most addresses of
 * assets follow `assetPrefix`, which the server sets as it starts. Turbopack writes `/_next/` into two kinds of file,
 * which are made to follow the global that lib/paths.ts reads. tests/e2e/under-a-path.spec.ts holds the result.
 */
import assert from 'node:assert/strict';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** Runs before any of the app's modules, and takes the path from the script's own address. */
const IN_THE_BROWSER = `
var FOOTFALL_BASE_PATH = new URL(document.currentScript.src).pathname.split('/_next/')[0];
var TURBOPACK_CHUNK_BASE_PATH = FOOTFALL_BASE_PATH + '/_next/';
`;

/** Next gives a manifest a `globalThis` of its own, so the global is named without it. */
const ON_THE_SERVER = `(typeof FOOTFALL_BASE_PATH === 'string' ? FOOTFALL_BASE_PATH : '')`;

function rewrite(folder: string, name: RegExp, expected: string, change: (code: string) => string): void {
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((file) => name.test(file));
  assert(files.length, `Next has written no ${name} in ${folder}.`);
  for (const file of files.map((each) => join(folder, each))) {
    const code = readFileSync(file, 'utf8');
    assert(code.includes(expected), `${file} no longer has ${expected}.`);
    writeFileSync(file, change(code));
  }
}

export function makeAssetsMovable(): void {
  rewrite('.next/static/chunks', /^turbopack-.*\.js$/, 'TURBOPACK_CHUNK_BASE_PATH', (code) => IN_THE_BROWSER + code);
  rewrite('.next/server/app', /page_client-reference-manifest\.js$/, '"/_next/', (code) =>
    code.replaceAll('"/_next/', `${ON_THE_SERVER} + "/_next/`),
  );
}
