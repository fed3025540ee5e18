import { readdirSync } from 'node:fs';
import { isLiteralElement, isPoundElement, isTagElement, parse } from '@formatjs/icu-messageformat-parser';
import { expect, test } from 'vitest';
import { LOCALES } from '@/lib/common/locale';
import { chooseLocale } from '@/lib/server/choose-locale';
import { areas } from '@/messages/index';
import { loadMessages } from '@/messages/load';

function flatten(tree, prefix = '') {
  return Object.entries(tree).flatMap(([key, value]) =>
    typeof value === 'string' ? [[prefix + key, value]] : flatten(value, `${prefix}${key}.`),
  );
}

/** The values and tags that a message uses, at any depth. */
function namesIn(elements) {
  return elements.flatMap((element) => {
    if (isLiteralElement(element) || isPoundElement(element)) return [];
    const branches = Object.values(element.options ?? {}).flatMap((option) => option.value);
    return [isTagElement(element) ? `<${element.value}>` : element.value, ...namesIn(element.children ?? branches)];
  });
}

function placeholdersByKey(messages) {
  return Object.fromEntries(flatten(messages).map(([key, text]) => [key, new Set(namesIn(parse(text)))]));
}

const english = await loadMessages('en');
const chinese = await loadMessages('zh-CN');

test.each(Object.keys(areas))('%s has the same keys and placeholders in both languages', (area) => {
  expect(placeholdersByKey(chinese[area])).toEqual(placeholdersByKey(english[area]));
});

test.each(LOCALES)('every %s file is listed', (locale) => {
  expect(readdirSync(`messages/${locale}`)).toHaveLength(Object.keys(areas).length);
});

test.each([
  [undefined, null, 'en'],
  [undefined, 'zh-CN,zh;q=0.9,en;q=0.8', 'zh-CN'],
  [undefined, 'zh-TW', 'zh-CN'],
  [undefined, 'de, en;q=0.5, ZH;q=0.7', 'zh-CN'],
  [undefined, 'en-GB,zh-CN;q=0.9,zh;q=0.8,en;q=0.7', 'en'],
  [undefined, 'zh-HK, en', 'zh-CN'],
  [undefined, '*', 'en'],
  [undefined, 'zh;q=0, fr', 'en'],
  [undefined, 'constructor;;,q=', 'en'],
  ['en', 'zh-CN', 'en'],
  ['xx', 'zh-CN', 'zh-CN'],
])('choice %s with Accept-Language %s gives %s', (chosen, header, locale) => {
  expect(chooseLocale(chosen, header)).toBe(locale);
});
