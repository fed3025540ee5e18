import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { counterSnippets, recipes } from '@/components/sites/install/snippets';

/** The formatter lays out the docs' code in its own way. */
const bare = (code: string) => code.replace(/[\s,]/g, '');

it('docs/embedding.md has each of the install page’s snippets', () => {
  const embed = { baseUrl: 'https://stats.example.com', siteId: 'SITE_ID' };
  const docs = bare(readFileSync('docs/embedding.md', 'utf8'));
  const snippets = Object.values({ ...recipes(embed), ...counterSnippets(embed) }).flat();
  expect(snippets.filter(({ code }) => !docs.includes(bare(code)))).toEqual([]);
});
