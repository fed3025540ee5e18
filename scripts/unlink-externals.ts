import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const LINKS = '.next/node_modules';
const HASH_SUFFIX = /-[\da-f]{16}$/;

/**
 * Turbopack imports an external package as `<name>-<hash>`, through a link that `npm pack` drops. Putting the plain
 * names back makes the build work wherever it is installed.
 */
export function unlinkExternals(): void {
  if (!existsSync(LINKS)) return;
  const aliases = readdirSync(LINKS).flatMap((name) =>
    name.startsWith('@') ? readdirSync(join(LINKS, name)).map((inner) => `${name}/${inner}`) : [name],
  );
  for (const name of readdirSync('.next/server', { recursive: true, encoding: 'utf8' })) {
    if (!name.endsWith('.js')) continue;
    const file = join('.next/server', name);
    const code = readFileSync(file, 'utf8');
    const plain = aliases.reduce((text, alias) => text.replaceAll(alias, alias.replace(HASH_SUFFIX, '')), code);
    if (plain !== code) writeFileSync(file, plain);
  }
  rmSync(LINKS, { recursive: true });
}
