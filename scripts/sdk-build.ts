import { execSync } from 'node:child_process';
import { copyFileSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { build } from 'esbuild';
import ts from 'typescript';

const FORMATS = ['esm', 'cjs'] as const;

/** Node finds a relative import only by its full name. */
function withExtensions(code: string): string {
  return code.replace(/(from |import\(|require\()(['"])(\.\/[\w-]+)\2/g, '$1$2$3.js$2');
}

function writeTypes(sources: string[]): void {
  const program = ts.createProgram(sources, {
    declaration: true,
    emitDeclarationOnly: true,
    // The project's own type check covers these files.
    noCheck: true,
    strict: true,
    types: [],
    target: ts.ScriptTarget.ES2022,
    module: ts.ModuleKind.Preserve,
  });
  program.emit(undefined, (file, text) => {
    for (const format of FORMATS) writeFileSync(join('sdk/dist', format, basename(file)), withExtensions(text));
  });
}

/** Builds sdk/dist, one file for each source in both module formats, and returns the packed package. */
export async function buildSdk(): Promise<Buffer> {
  const sources = readdirSync('sdk/src').map((name) => `sdk/src/${name}`);
  rmSync('sdk/dist', { recursive: true, force: true });
  for (const format of FORMATS) {
    const outdir = `sdk/dist/${format}`;
    await build({ entryPoints: sources, outdir, format, target: 'es2022', tsconfigRaw: {} });
    for (const file of readdirSync(outdir).map((name) => join(outdir, name))) {
      writeFileSync(file, withExtensions(readFileSync(file, 'utf8')));
    }
  }
  writeFileSync('sdk/dist/cjs/package.json', '{ "type": "commonjs" }\n');
  copyFileSync('LICENSE', 'sdk/dist/LICENSE');
  writeTypes(sources);

  const folder = mkdtempSync(join(tmpdir(), 'footfall-sdk-'));
  try {
    // An outer npm command passes its own options down through the environment.
    const options = '--silent --dry-run=false --json=false --global=false --update-notifier=false';
    const name = execSync(`npm pack ${options} --pack-destination "${folder}"`, { cwd: 'sdk', encoding: 'utf8' });
    return readFileSync(join(folder, name.trim()));
  } finally {
    rmSync(folder, { recursive: true });
  }
}
