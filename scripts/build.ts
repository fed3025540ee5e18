/** Builds what `footfall start` runs: the generated sources, the Next app and the command in dist/. */
import { execFileSync } from 'node:child_process';
import { bundleCommand } from './bundle-command';
import { hashSources, markBuilt } from './setup/freshness.mjs';
import { unlinkExternals } from './unlink-externals';

const sources = hashSources();

console.log('Generating the database clients, the tracker and the SDK…');
await import('./generate');

execFileSync(process.execPath, ['node_modules/next/dist/bin/next', 'build'], {
  stdio: 'inherit',
  env: { ...process.env, NODE_ENV: 'production', NEXT_TELEMETRY_DISABLED: '1' },
});
unlinkExternals();

await bundleCommand();
markBuilt(sources);
