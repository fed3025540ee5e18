import { generateWhenStale } from './generated-cache';

/** The script that Mini Apps embed. It is the same for every bot. */
export function generateMiniApp(): Promise<void> {
  const inputs = ['lib/protocol/mini-app.ts', 'lib/tracker', 'scripts/tracker-build.ts'];
  return generateWhenStale('lib/api/public/generated/mini-app-script.ts', inputs, async () => {
    const { buildMiniAppScript } = await import('./tracker-build');
    return `export const miniAppCode: string = ${JSON.stringify(await buildMiniAppScript())};\n`;
  });
}
