import { readFileSync } from 'node:fs';
import { generateWhenStale } from './generated-cache';

const LIBRARY_MANIFEST = 'node_modules/web-vitals/package.json';

/** The library's published code has no notice of its own that a bundler could keep. */
function licenceNotice(): string {
  const { version } = JSON.parse(readFileSync(LIBRARY_MANIFEST, 'utf8')) as { version: string };
  return `/*! Includes web-vitals ${version}, Copyright 2020 Google LLC, under the Apache License 2.0: https://www.apache.org/licenses/LICENSE-2.0 */`;
}

/** The module that the tracker loads to measure Core Web Vitals. It is the same for every site. */
export function generateVitals(): Promise<void> {
  const inputs = ['lib/protocol/vitals.ts', 'lib/tracker/vitals', 'scripts/generate-vitals.ts', LIBRARY_MANIFEST];
  return generateWhenStale('lib/sites/script/generated/vitals.ts', inputs, async () => {
    const { build } = await import('esbuild');
    const { outputFiles } = await build({
      entryPoints: ['lib/tracker/vitals/main.ts'],
      bundle: true,
      write: false,
      minify: true,
      format: 'esm',
      target: 'es2021',
      banner: { js: licenceNotice() },
    });
    return `export const vitalsCode = ${JSON.stringify(outputFiles[0]?.text)};\n`;
  });
}
