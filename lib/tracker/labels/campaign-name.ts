import { MAX_FIELD_LENGTH } from './label';

/** Newsletters and directories often tag a link with nothing but where it stands. */
const NAMING_PARAMS = ['utm_campaign', 'utm_source', 'ref'];

/** The campaign of an arrival, on one line. Empty where its address names none. */
export function campaignName(params: URLSearchParams): string {
  const name = NAMING_PARAMS.map((param) => params.get(param)?.trim()).find(Boolean) ?? '';
  return name.replace(/\s/g, ' ').slice(0, MAX_FIELD_LENGTH);
}
