/** Builds the tracker's variants and labels, with a blank (`$$name`) wherever a site's setting belongs. */
import { gzipSync } from 'node:zlib';
import { build, type BuildOptions } from 'esbuild';
import { minify } from 'terser';
import { PATTERNS } from '@/lib/protocol/classify';
import { variantName, type TrackerFeatures, type TrackerSite } from '@/lib/tracker/settings';
import { assembleScript, type ScriptParts } from '@/lib/sites/script/assemble';
import { AUTO_EVENTS, LABELS, SITE_DEFAULTS } from '@/lib/sites/model/site';

const MAX_GZIPPED_BYTES = 2900;

const FEATURES: (keyof TrackerFeatures)[] = ['counters', 'pageNames', 'doNotTrack', 'labels'];
const SETTINGS: (keyof TrackerSite)[] = [
  'keyPrefix',
  'timeZone',
  'hostHashes',
  'keepParams',
  'detailMask',
  'learnPaths',
];

const CONSTANTS = {
  ...Object.fromEntries(SETTINGS.map((name) => [`SITE.${name}`, '$$' + name])),
  LABELS: '$$labels',
  SOURCE_PATTERNS: JSON.stringify(PATTERNS.source),
  BROWSER_PATTERNS: JSON.stringify(PATTERNS.browser),
  SYSTEM_PATTERNS: JSON.stringify(PATTERNS.os),
};

async function bundle(options: BuildOptions): Promise<string> {
  const { outputFiles } = await build({
    bundle: true,
    write: false,
    format: 'esm',
    target: 'es2021',
    minifySyntax: true,
    ...options,
    define: { ...CONSTANTS, ...options.define },
  });
  return outputFiles?.[0]?.text ?? '';
}

async function shrink(source: string): Promise<string> {
  const { code = '' } = await minify(source, {
    ecma: 2020,
    compress: {
      passes: 3,
      lhs_constants: false,
      booleans_as_integers: true,
      keep_fargs: false,
      pure_getters: true,
      unsafe: true,
      hoist_funs: true,
      unsafe_comps: true,
      unsafe_arrows: true,
      expression: true,
    },
    mangle: { properties: { regex: /^(placeholderText|givenText)$/ } },
    format: { wrap_func_args: false },
  });
  // The type checker lets only values of one type be compared, so `==` does the same.
  return code.replace(/;$/, '').replace(/([=!])==/g, '$1=');
}

async function buildVariant(features: TrackerFeatures): Promise<string> {
  const define = Object.fromEntries(FEATURES.map((name) => [`FEATURES.${name}`, String(features[name])]));
  const code = await bundle({ entryPoints: ['lib/tracker/main.ts'], define });
  // The guard is outside the modules, as their first lines already read the page. It is named after the site: an
  // element with the id `footfall` is also `window.footfall`.
  return shrink(`try {
    ((siteKey) => {
      if (window[siteKey]) return;
      window[siteKey] = siteKey;
      ${code.replaceAll('$$keyPrefix', 'siteKey')}
    })($$keyPrefix);
  } catch {}`);
}

/** An expression: the label as a function of the tracker. */
async function buildLabel(name: string): Promise<string> {
  const file = name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
  const contents = `import { ${name} } from './lib/tracker/labels/${file}'; ${name}(tracker);`;
  return shrink(`(tracker) => { ${await bundle({ stdin: { contents, resolveDir: '.' } })} }`);
}

/** Of the largest script without labels. */
function checkSize(parts: ScriptParts): void {
  const site = { ...SITE_DEFAULTS, id: 'k3v9x0q7m2wd', domain: 'blog.example.com' };
  const script = assembleScript(parts, { ...site, publicCounts: true, learnPaths: true, honourDoNotTrack: true });
  const size = gzipSync(script, { level: 9 }).length;
  if (size > MAX_GZIPPED_BYTES) {
    throw new Error(`Without labels the tracker is up to ${size} bytes gzipped. The limit is ${MAX_GZIPPED_BYTES}.`);
  }
}

export async function buildTracker(): Promise<ScriptParts> {
  const parts: ScriptParts = { variants: {}, labels: {} };
  for (let bits = 0; bits < 2 ** FEATURES.length; bits++) {
    const switches = FEATURES.map((name, index) => [name, Boolean(bits & (1 << index))]);
    const features: TrackerFeatures = Object.fromEntries(switches);
    parts.variants[variantName(features)] = await buildVariant(features);
  }
  for (const name of [...LABELS, ...AUTO_EVENTS]) parts.labels[name] = await buildLabel(name);
  checkSize(parts);
  return parts;
}
