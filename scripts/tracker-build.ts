/**
 * Builds the tracker's variants and labels, with a blank (`$$name`) wherever a site's setting belongs.
 * lib/sites/script/assemble.ts makes a site's script from them.
 */
import { build, type BuildOptions } from 'esbuild';
import { minify } from 'terser';
import { PATTERNS } from '@/lib/protocol/classify';
import { AUTO_EVENTS, LABELS } from '@/lib/sites/model/site';
import type { ScriptParts } from '@/lib/sites/script/assemble';
import { variantName, type TrackerFeatures, type TrackerSite } from '@/lib/tracker/settings';

const SETTINGS: (keyof TrackerSite)[] = [
  'keyPrefix',
  'routesUrl',
  'timeZone',
  'hostHashes',
  'keepParams',
  'sendDetail',
  'learnPaths',
];
const NO_FEATURES: TrackerFeatures = { counters: false, pageNames: false, doNotTrack: false, labels: false };

function featureCombinations(): TrackerFeatures[] {
  let combinations = [NO_FEATURES];
  for (const name of Object.keys(NO_FEATURES)) {
    combinations = combinations.flatMap((features) => [features, { ...features, [name]: true }]);
  }
  return combinations;
}

async function bundle(options: BuildOptions): Promise<string> {
  const { outputFiles } = await build({
    bundle: true,
    write: false,
    format: 'esm',
    target: 'es2021',
    minifySyntax: true,
    ...options,
  });
  return outputFiles?.[0]?.text ?? '';
}

async function minified(source: string): Promise<string> {
  // Without `expression`, a label would be dropped as a function that nothing calls.
  const compress = { passes: 2, inline: 1, expression: true } as const;
  // In ASCII, as a copy of the script may be served in any encoding.
  const { code = '' } = await minify(source, { ecma: 2020, compress, format: { ascii_only: true } });
  return code;
}

async function buildVariant(features: TrackerFeatures): Promise<string> {
  const define: Record<string, string> = { PATTERNS: JSON.stringify(PATTERNS), LABELS: '$$labels' };
  for (const [name, isOn] of Object.entries(features)) define[`FEATURES.${name}`] = String(isOn);
  for (const name of SETTINGS) define[`SITE.${name}`] = '$$' + name;
  const code = await bundle({ entryPoints: ['lib/tracker/main.ts'], define });
  // The guard is outside the modules, as their first lines already read the page. It is named after the site: an
  // element with the id `footfall` is also `window.footfall`.
  return minified(`try {
    (() => {
      if (window[$$keyPrefix]) return;
      window[$$keyPrefix] = true;
      ${code}
    })();
  } catch (error) {
    console.warn('Footfall: ' + error);
  }`);
}

/** An expression: the label as a function of the tracker. */
async function buildLabel(name: string): Promise<string> {
  const file = name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
  const contents = `import { ${name} } from './lib/tracker/labels/${file}'; ${name}(tracker);`;
  const code = await bundle({ stdin: { contents, resolveDir: '.' } });
  const statement = await minified(`(tracker) => { ${code} }`);
  return statement.replace(/;$/, '');
}

export async function buildTracker(): Promise<ScriptParts> {
  const parts: ScriptParts = { variants: {}, labels: {} };
  for (const features of featureCombinations()) parts.variants[variantName(features)] = await buildVariant(features);
  for (const name of [...LABELS, ...AUTO_EVENTS]) parts.labels[name] = await buildLabel(name);
  return parts;
}
