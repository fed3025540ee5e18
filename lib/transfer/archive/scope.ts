import { currentTables, type OwnerColumn, type TypedTable } from '@/lib/db/tables';
import { isCopied } from '@/lib/transfer/dump/write-dump';

/** The tables of an archive that this column ties to its site, import or bot. */
export function tablesOwnedBy(column: OwnerColumn): TypedTable[] {
  return currentTables().filter((table) => table.owner === column && isCopied(table));
}
