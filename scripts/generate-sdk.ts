import { generateWhenStale } from './generated-cache';

/** The packed SDK as a module, so that the built server needs no files beside it. */
export function generateSdk(): Promise<void> {
  const inputs = ['sdk/src', 'sdk/package.json', 'sdk/README.md', 'scripts/sdk-build.ts'];
  return generateWhenStale('lib/api/public/generated/sdk-tarball.ts', inputs, async () => {
    const { buildSdk } = await import('./sdk-build');
    return `export const sdkTarballBase64: string = '${(await buildSdk()).toString('base64')}';\n`;
  });
}
