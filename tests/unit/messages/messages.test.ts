import { readdirSync } from 'node:fs';
import { createTranslator } from 'next-intl';
import { describe, expect, test } from 'vitest';
import { chooseLocale, LOCALES } from '@/lib/common/preferences';
import { areas } from '@/messages/index';
import { loadMessages } from '@/messages/load';

function flatten(tree, prefix = '') {
  return Object.entries(tree).flatMap(([key, value]) =>
    typeof value === 'string' ? [[prefix + key, value]] : flatten(value, `${prefix}${key}.`),
  );
}

/** The values and tags that a message uses. The branches of a plural or select are not values. */
function placeholders(message) {
  const withoutBranches = message.replace(
    /((?:plural|select|selectordinal),|\})\s*(?:=\d+|\w+)\s*\{(?=(?:[^{}]|\{[^{}]*\})*\}\s*(?:\}|=?\w+\s*\{))/g,
    '$1(',
  );
  return [...new Set(withoutBranches.match(/\{\s*\w+(?=\s*[,}])|<\w+>/g))].sort();
}

const english = await loadMessages('en');
const chinese = await loadMessages('zh-CN');

describe.each(Object.keys(areas))('%s', (area) => {
  test('both languages have the same keys and placeholders', () => {
    const shape = (messages) =>
      Object.fromEntries(flatten(messages[area]).map(([key, text]) => [key, placeholders(text)]));
    expect(shape(chinese)).toEqual(shape(english));
  });

  test.each(LOCALES)('every %s message can be formatted', async (locale) => {
    const messages = await loadMessages(locale);
    const errors = [];
    const t = createTranslator({ locale, messages, timeZone: 'UTC', onError: (error) => errors.push(error.message) });
    for (const [key, text] of flatten(messages[area], `${area}.`)) {
      const values = placeholders(text).map((name) =>
        name[0] === '<' ? [name.slice(1, -1), String] : [name.slice(1).trim(), 2],
      );
      t.markup(key, Object.fromEntries(values));
    }
    expect(errors).toEqual([]);
  });
});

test.each(LOCALES)('every %s file is listed', (locale) => {
  expect(readdirSync(`messages/${locale}`)).toHaveLength(Object.keys(areas).length);
});

test.each([
  [undefined, null, 'en'],
  [undefined, 'zh-CN,zh;q=0.9,en;q=0.8', 'zh-CN'],
  [undefined, 'zh-TW', 'zh-CN'],
  [undefined, 'de, en;q=0.5, ZH;q=0.7', 'zh-CN'],
  [undefined, 'zh;q=0, fr', 'en'],
  [undefined, 'constructor;;,q=', 'en'],
  ['en', 'zh-CN', 'en'],
  ['xx', 'zh-CN', 'zh-CN'],
])('choice %s with Accept-Language %s gives %s', (chosen, header, locale) => {
  expect(chooseLocale(chosen, header)).toBe(locale);
});
