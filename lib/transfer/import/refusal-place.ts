/** Which message says where in a file a refused row or cell is. */
export function placeOf({ record, column }: Record<string, unknown>): 'inRow' | 'inCell' | 'inRecord' | 'inField' {
  if (record === undefined) return column === undefined ? 'inRow' : 'inCell';
  return column === undefined ? 'inRecord' : 'inField';
}
