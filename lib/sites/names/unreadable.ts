import { RequestError } from '@/lib/common/errors';

/** The `cause` in the error's details, from which a page words it in its reader's language. */
export type UnreadableCause =
  | 'entities'
  | 'webPage'
  | 'otherXml'
  | 'cutShort'
  | 'brokenXml'
  | 'tooManyLines'
  | 'unpacksTooLarge'
  | 'damagedGzip'
  | 'notText'
  | 'tooManyAddresses'
  | 'indexLimit'
  | 'indexUnread';

export function unreadable(cause: UnreadableCause, message: string, facts: object = {}): RequestError {
  return new RequestError(422, 'unreadable_sitemap', message, undefined, { cause, ...facts });
}
