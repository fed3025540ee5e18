/** The encodings that a file's owner may name. The first five are also detected. */
export const ENCODINGS = [
  'utf-8',
  'utf-16',
  'gb18030',
  'windows-1251',
  'windows-1252',
  'big5',
  'shift_jis',
  'euc-kr',
  'windows-1250',
  'windows-1254',
  'koi8-r',
  'macintosh',
] as const;
export type Encoding = (typeof ENCODINGS)[number];
