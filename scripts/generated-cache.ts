import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

function filesIn(path: string): string[] {
  if (!statSync(path).isDirectory()) return [path];
  return readdirSync(path)
    .filter((name) => name !== 'generated')
    .sort()
    .flatMap((name) => filesIn(join(path, name)));
}

/** Writes the module that `make` returns, unless `output` was made from these same files and folders. */
export async function generateWhenStale(output: string, inputs: string[], make: () => Promise<string>): Promise<void> {
  const hash = createHash('sha256');
  for (const file of inputs.flatMap(filesIn)) hash.update(file).update(readFileSync(file));
  const stamp = `// Generated from sources with the hash ${hash.digest('hex')}\n`;
  if (existsSync(output) && readFileSync(output, 'utf8').startsWith(stamp)) return;
  const source = await make();
  mkdirSync(dirname(output), { recursive: true });
  writeFileSync(output, stamp + source);
}
