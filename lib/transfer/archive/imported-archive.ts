import { z } from 'zod';

export const importedArchive = z.object({
  kind: z.enum(['site', 'bot']),
  id: z.string(),
  name: z.string().describe('The site’s name or else its domain, or the bot’s id.'),
  key: z.string().optional().describe('A bot’s new key, shown once.'),
  keepsPseudonyms: z
    .boolean()
    .optional()
    .describe(
      'False where the bot’s id or HLL_SECRET differs: a range across the move then counts a returning user twice.',
    ),
});
export type ImportedArchive = z.output<typeof importedArchive>;
