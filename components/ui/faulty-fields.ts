/**
 * The fields that an `invalid_request` message names, without list positions and with `_` for `.`:
 * "aliases.1: must be …; target.url: must …" gives `aliases` and `target_url`. Empty if it does not begin with one.
 */
export function faultyFields(message: string): string[] {
  if (!/^[\w.]+: /.test(message)) return [];
  const paths = Array.from(message.matchAll(/(?:^|; )([\w.]+): /g), ([, path = '']) => path);
  return [...new Set(paths.map((path) => path.replace(/\.\d+/g, '').replaceAll('.', '_')))];
}
