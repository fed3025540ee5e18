/** Each area's messages in English and Simplified Chinese. The key is the area's namespace. */
export const areas = {
  ui: [import('./en/ui.json'), import('./zh-CN/ui.json')] as const,
  accounts: [import('./en/accounts.json'), import('./zh-CN/accounts.json')] as const,
};
