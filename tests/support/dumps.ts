import { gunzipSync, gzipSync } from 'node:zlib';

export function dumpLines(file: Uint8Array) {
  return gunzipSync(file)
    .toString()
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
}

export function dumpOf(lines: unknown[]) {
  return gzipSync(lines.map((line) => `${JSON.stringify(line)}\n`).join(''));
}

export function withManifest(file: Uint8Array, changes: object) {
  const [manifest, ...rest] = dumpLines(file);
  return dumpOf([{ ...manifest, ...changes }, ...rest]);
}

/** The dump with another value in the first row of a table. */
export function withCell(file: Uint8Array, table: string, column: string, value: unknown) {
  const lines = dumpLines(file);
  const at = lines.findIndex((line) => line.table === table);
  lines[at + 1][lines[at].columns.indexOf(column)] = value;
  return dumpOf(lines);
}
