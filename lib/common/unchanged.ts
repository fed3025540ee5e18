import { isDeepStrictEqual } from 'node:util';
import { RequestError, type FieldFault } from './errors';

/** For each field that a request changes, the value that its sender last saw. */
export type Expected = Record<string, unknown>;

/**
 * Refuses to write over a change that the sender has not seen. Call it in the transaction that writes, with the row
 * locked. A field that already has its new value is no conflict, so a request whose reply was lost can be sent again.
 */
export function requireUnchanged(stored: object, changes: object, expected: Expected = {}): void {
  const fields = Object.entries(changes).flatMap(([name, wanted]): FieldFault[] => {
    const current: unknown = Reflect.get(stored, name);
    const isSafe = !(name in expected) || [expected[name], wanted].some((value) => isDeepStrictEqual(value, current));
    return isSafe ? [] : [{ path: [name], rule: 'changed', current }];
  });
  if (!fields.length) return;
  const names = fields.map(({ path }) => path[0]).join(', ');
  const message = `Nothing was saved, as this was changed in the meantime: ${names}.`;
  throw new RequestError(409, 'changed_elsewhere', message, undefined, { fields });
}
