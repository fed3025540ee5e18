import { readFileSync } from 'node:fs';
import { generateWhenStale } from './generated-cache';

/** The packed SDK as a module, so that the built server needs no files beside it. */
export function generateSdk(): Promise<void> {
  const inputs = ['sdk/src', 'sdk/package.json', 'sdk/README.md', 'scripts/sdk-build.ts'];
  return generateWhenStale('lib/api/public/generated/sdk-tarball.ts', inputs, async () => {
    const { buildSdk } = await import('./sdk-build');
    return `export const sdkTarballBase64: string = '${(await buildSdk()).toString('base64')}';\n`;
  });
}

/** footfall.py as a module, for the same reason. */
export function generatePythonSdk(): Promise<void> {
  const source = 'sdk/python/footfall.py';
  return generateWhenStale('lib/api/public/generated/python-sdk.ts', [source], async () => {
    return `export const pythonSdk: string = ${JSON.stringify(readFileSync(source, 'utf8'))};\n`;
  });
}
