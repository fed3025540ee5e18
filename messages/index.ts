/** Each area's messages in English and Simplified Chinese. The key is the area's namespace. */
export const areas = {
  ui: [import('./en/ui.json'), import('./zh-CN/ui.json')] as const,
  accounts: [import('./en/accounts.json'), import('./zh-CN/accounts.json')] as const,
  labels: [import('./en/labels.json'), import('./zh-CN/labels.json')] as const,
  privacy: [import('./en/privacy.json'), import('./zh-CN/privacy.json')] as const,
  alerts: [import('./en/alerts.json'), import('./zh-CN/alerts.json')] as const,
};
