import { z } from 'zod';

const MAX_NAME_LENGTH = 60;

/** Controls and direction overrides could garble a list, a mail's subject or a terminal. */
export const siteName = z
  .string()
  .trim()
  .max(MAX_NAME_LENGTH)
  .regex(/^[^\p{Cc}\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069]*$/u, 'must be one line of plain text');
