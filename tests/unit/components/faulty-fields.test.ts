import { expect, test } from 'vitest';
import { faultyFields } from '@/components/ui/faulty-fields';

test.each([
  ['domain: must be a domain such as example.com', ['domain']],
  ['aliases.0: must be a domain; aliases.3: must be a domain; keepParams.1: must be a name', ['aliases', 'keepParams']],
  ['target.to.0: must be an email address', ['target_to']],
  ['aliases: Too big: expected array to have <=20 items', ['aliases']],
  ['The range is longer than 7305 days.', []],
])('%s names %j', (message, fields) => {
  expect(faultyFields(message)).toEqual(fields);
});
