import { generateWhenStale } from './generated-cache';

export function generateTracker(): Promise<void> {
  const inputs = ['lib/protocol', 'lib/tracker', 'lib/sites/script', 'scripts/tracker-build.ts'];
  return generateWhenStale('lib/sites/script/generated/parts.ts', inputs, async () => {
    const { buildTracker } = await import('./tracker-build');
    return `export const scriptParts = ${JSON.stringify(await buildTracker(), null, 2)};\n`;
  });
}
