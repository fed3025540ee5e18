export interface Paged<List> {
  list: List;
  offset: number;
}

/** The stretch of a list that begins at `asked`, a URL's parameter. */
export async function loadPaged<List extends { rows: unknown[] }>(
  asked: string | undefined,
  read: (offset: number) => Promise<List>,
): Promise<Paged<List>> {
  const offset = /^\d{1,9}$/.test(asked ?? '') ? Number(asked) : 0;
  const list = await read(offset);
  // An old link may point past the end of the list.
  return offset > 0 && list.rows.length === 0 ? { list: await read(0), offset: 0 } : { list, offset };
}
