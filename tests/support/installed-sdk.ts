import { exec } from 'node:child_process';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { SDK_TARBALL_PATH } from '@/lib/paths';

/**
 * A project with these files and the SDK, installed by npm from an instance. The instance also stands as the registry,
 * so that needing one fails. The folder is inside this repository, whose React, Vue and Next it finds.
 */
export async function projectWithSdk(
  name: string,
  instanceUrl: string,
  files: Record<string, string>,
  packed = instanceUrl + SDK_TARBALL_PATH,
) {
  const folder = resolve('test-results/projects', name);
  rmSync(folder, { recursive: true, force: true });
  for (const [file, text] of Object.entries({ 'package.json': '{ "private": true }', ...files })) {
    mkdirSync(dirname(join(folder, file)), { recursive: true });
    writeFileSync(join(folder, file), text);
  }
  const options = `--registry ${instanceUrl} --cache .npm --noproxy 127.0.0.1 --no-audit --no-fund --no-update-notifier`;
  await promisify(exec)(`npm install "${packed}" ${options}`, { cwd: folder });
  return folder;
}
