/**
 * Builds the tracker's variants and parts, with a blank (`$$name`) wherever a site's setting belongs.
 * lib/sites/script/assemble.ts makes a site's script from them.
 */
import { build, type BuildOptions } from 'esbuild';
import { minify } from 'terser';
import { PATTERNS } from '@/lib/protocol/classify';
import type { ScriptParts } from '@/lib/sites/script/assemble';
import { TRACKER_PARTS } from '@/lib/sites/script/tracker-parts';
import { variantName, type TrackerFeatures, type TrackerSite } from '@/lib/tracker/settings';

const SETTINGS: (keyof TrackerSite)[] = [
  'keyPrefix',
  'routesUrl',
  'timeZone',
  'hostHashes',
  'keepParams',
  'sendDetail',
  'learnPaths',
  'remembersArrival',
];
const NO_FEATURES: TrackerFeatures = { counters: false, pageNames: false, doNotTrack: false, parts: false };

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
  // Without `expression`, a part would be dropped as a function that nothing calls.
  const compress = { passes: 2, inline: 1, expression: true } as const;
  // In ASCII, as a copy of the script may be served in any encoding.
  const { code = '' } = await minify(source, { ecma: 2020, compress, format: { ascii_only: true } });
  return code;
}

async function buildVariant(features: TrackerFeatures): Promise<string> {
  const define: Record<string, string> = { PATTERNS: JSON.stringify(PATTERNS), PARTS: '$$parts' };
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

/** An expression: the part as a function of the tracker and its own settings. */
async function buildPart(name: string, file: string): Promise<string> {
  const contents = `import { ${name} } from './lib/tracker/${file}'; ${name}(tracker, settings);`;
  const code = await bundle({ stdin: { contents, resolveDir: '.' } });
  const statement = await minified(`(tracker, settings) => { ${code} }`);
  return statement.replace(/;$/, '');
}

export async function buildTracker(): Promise<ScriptParts> {
  const built: ScriptParts = { variants: {}, parts: {} };
  for (const features of featureCombinations()) built.variants[variantName(features)] = await buildVariant(features);
  for (const [name, { file }] of Object.entries(TRACKER_PARTS)) {
    built.parts[name] = await buildPart(name, file);
  }
  return built;
}

export async function buildMiniAppScript(): Promise<string> {
  const code = await bundle({ entryPoints: ['lib/tracker/mini-app/main.ts'] });
  return minified(`(() => { ${code} })();`);
}
