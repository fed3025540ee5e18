/** Each area's messages in English and Simplified Chinese. The key is the area's namespace. */
export const areas = {
  ui: [import('./en/ui.json'), import('./zh-CN/ui.json')] as const,
  install: [import('./en/install.json'), import('./zh-CN/install.json')] as const,
  home: [import('./en/home.json'), import('./zh-CN/home.json')] as const,
  site: [import('./en/site.json'), import('./zh-CN/site.json')] as const,
  siteSettings: [import('./en/site-settings.json'), import('./zh-CN/site-settings.json')] as const,
  bots: [import('./en/bots.json'), import('./zh-CN/bots.json')] as const,
  accounts: [import('./en/accounts.json'), import('./zh-CN/accounts.json')] as const,
  labels: [import('./en/labels.json'), import('./zh-CN/labels.json')] as const,
  names: [import('./en/names.json'), import('./zh-CN/names.json')] as const,
  privacy: [import('./en/privacy.json'), import('./zh-CN/privacy.json')] as const,
  alerts: [import('./en/alerts.json'), import('./zh-CN/alerts.json')] as const,
  transfer: [import('./en/transfer.json'), import('./zh-CN/transfer.json')] as const,
  startingCounts: [import('./en/starting-counts.json'), import('./zh-CN/starting-counts.json')] as const,
  exporting: [import('./en/exporting.json'), import('./zh-CN/exporting.json')] as const,
  audience: [import('./en/audience.json'), import('./zh-CN/audience.json')] as const,
};
