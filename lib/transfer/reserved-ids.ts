import { RequestError } from '@/lib/common/errors';
import { pathsUnder } from '@/lib/paths';

const paths = pathsUnder('');

/** A site whose dashboard has the address of another page, as `new` would, could never be opened. */
export function refuseReservedId(siteId: string): void {
  const address = paths.site(siteId);
  if (!Object.values(paths).includes(address)) return;
  const message = `A site cannot have the id ${siteId}, as ${address} is a page of Footfall’s own. Give it another id.`;
  throw new RequestError(409, 'id_taken', message, undefined, { cause: 'reserved', id: siteId });
}
