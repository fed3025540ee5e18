/**
 * All that Footfall assumes of Next beyond its documentation. tests/system/next-internals.test.ts checks each
 * assumption. This is JavaScript, with no imports but Node's, because scripts/setup reads it before any install.
 */
import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

export const NEXT_COMMAND = 'node_modules/next/dist/bin/next';

/** Turbopack takes more memory for each thread, and its allocator keeps what was freed unless told otherwise. */
export const LOW_MEMORY_BUILD = { TURBO_TASKS_AVAILABLE_PARALLELISM: '2', MIMALLOC_PURGE_DELAY: '0' };

/** The `files` of package.json name the parts of .next that a server needs. */
const BUILD_ID = '.next/BUILD_ID';
const BUILT_CONFIG = '.next/required-server-files.json';
const SERVER_CODE = '.next/server';
const BROWSER_CODE = '.next/static/chunks';
const EXTERNAL_LINKS = '.next/node_modules';

const HASH_SUFFIX = /-[\da-f]{16}$/;

/** Runs before any of the app's modules, and takes the path from the script's own address. */
const BASE_PATH_IN_BROWSER = `
var FOOTFALL_BASE_PATH = new URL(document.currentScript.src).pathname.split('/_next/')[0];
var TURBOPACK_CHUNK_BASE_PATH = FOOTFALL_BASE_PATH + '/_next/';
`;

/** Next gives a manifest a `globalThis` of its own, so the global is named without it. */
const BASE_PATH_ON_SERVER = `(typeof FOOTFALL_BASE_PATH === 'string' ? FOOTFALL_BASE_PATH : '')`;

/**
 * @param {string} root
 * @returns {boolean}
 */
export function hasNextBuild(root) {
  return [BUILD_ID, BUILT_CONFIG].every((file) => existsSync(join(root, file)));
}

/**
 * Has Next take the configuration it was built with, as its standalone server does. Reading next.config.ts instead
 * would load a compiler at every start. Call this before Next is loaded.
 * @param {string} root
 * @param {string} assetPrefix
 * @returns {void}
 */
export function adoptBuiltConfig(root, assetPrefix) {
  const { config } = JSON.parse(readFileSync(join(root, BUILT_CONFIG), 'utf8'));
  assert(config, `Next no longer keeps its configuration in ${BUILT_CONFIG}.`);
  process.env.__NEXT_PRIVATE_STANDALONE_CONFIG = JSON.stringify({ ...config, assetPrefix });
}

/**
 * @param {string} folder
 * @param {RegExp} name
 * @param {(code: string, file: string) => string} change
 * @returns {void}
 */
function rewrite(folder, name, change) {
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((file) => name.test(file));
  assert(files.length, `Next has written no ${name} in ${folder}.`);
  for (const file of files.map((each) => join(folder, each))) {
    const code = readFileSync(file, 'utf8');
    const changed = change(code, file);
    if (changed !== code) writeFileSync(file, changed);
  }
}

/**
 * Turbopack imports an external package as `<name>-<hash>`, through a link that `npm pack` drops. Putting the plain
 * names back makes the build work wherever it is installed.
 * @param {string} root
 * @returns {void}
 */
export function unlinkExternals(root) {
  const links = join(root, EXTERNAL_LINKS);
  assert(existsSync(links), `Turbopack no longer links external packages in ${EXTERNAL_LINKS}.`);
  const aliases = readdirSync(links).flatMap((name) =>
    name.startsWith('@') ? readdirSync(join(links, name)).map((inner) => `${name}/${inner}`) : [name],
  );
  for (const alias of aliases) assert(HASH_SUFFIX.test(alias), `Turbopack's link ${alias} is not <name>-<hash>.`);
  rewrite(join(root, SERVER_CODE), /\.js$/, (code) =>
    aliases.reduce((text, alias) => text.replaceAll(alias, alias.replace(HASH_SUFFIX, '')), code),
  );
  rmSync(links, { recursive: true });
}

/**
 * Next's `basePath` is fixed when it builds, but one packed build must serve under any FOOTFALL_URL. Most addresses of
 * assets follow `assetPrefix`, which the server sets as it starts. Turbopack writes `/_next/` into two kinds of file,
 * which are made to follow the global that lib/paths.ts reads. tests/e2e/under-a-path.spec.ts holds the result.
 * @param {string} root
 * @returns {void}
 */
export function makeAssetsMovable(root) {
  rewrite(join(root, BROWSER_CODE), /^turbopack-.*\.js$/, (code, file) => {
    assert(code.includes('TURBOPACK_CHUNK_BASE_PATH'), `${file} no longer reads TURBOPACK_CHUNK_BASE_PATH.`);
    return BASE_PATH_IN_BROWSER + code;
  });
  rewrite(join(root, SERVER_CODE), /page_client-reference-manifest\.js$/, (code, file) => {
    assert(code.includes('"/_next/'), `${file} no longer names its scripts as "/_next/…".`);
    return code.replaceAll('"/_next/', `${BASE_PATH_ON_SERVER} + "/_next/`);
  });
}
