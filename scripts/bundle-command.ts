import { rmSync } from 'node:fs';
import { build } from 'esbuild';

/** Bundles the `footfall` command into dist/. Packages stay outside, as some are native. */
export async function bundleCommand(): Promise<void> {
  rmSync('dist', { recursive: true, force: true });
  await build({
    entryPoints: { footfall: 'lib/server/cli/main.ts', 'dashboard-worker': 'lib/server/entry/dashboard-worker.ts' },
    outdir: 'dist',
    bundle: true,
    splitting: true,
    packages: 'external',
    platform: 'node',
    format: 'esm',
    target: 'node20',
  });
}
