/** Builds what `footfall start` runs: the generated sources, the Next app and the command in dist/. */
import { execFileSync } from 'node:child_process';
import { bundleCommand } from './bundle-command';

console.log('Generating the database clients and the tracker…');
await import('./generate');

console.log('Building the dashboard…');
execFileSync(process.execPath, ['node_modules/next/dist/bin/next', 'build'], {
  stdio: 'inherit',
  env: { ...process.env, NODE_ENV: 'production', NEXT_TELEMETRY_DISABLED: '1' },
});

await bundleCommand();
