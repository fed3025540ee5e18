export const LABELS = ['referrer', 'campaign', 'event', 'country'] as const;
export type Label = (typeof LABELS)[number];

/** Events that the tracker can notice by itself, where the `event` label is on. */
export const AUTO_EVENTS = ['outbound', 'download', 'notFound'] as const;
export type AutoEvent = (typeof AUTO_EVENTS)[number];

export interface SiteSettings {
  /** In Punycode. Show it through `readableHost`. */
  domain: string;
  /** As the owner typed it, if at all. Show `displayName`. */
  name: string | null;
  timeZone: string;
  aliases: string[];
  keepParams: string[];
  publicCounts: boolean;
  learnPaths: boolean;
  sendDetail: boolean;
  honourDoNotTrack: boolean;
  labels: Label[];
  autoEvents: AutoEvent[];
}

export interface Site extends SiteSettings {
  key: number;
  id: string;
  /** Tells it apart from every other site. */
  displayName: string;
  /** Made by the demo. */
  simulated: boolean;
}

export const SITE_DEFAULTS: Omit<SiteSettings, 'domain'> = {
  name: null,
  timeZone: 'Asia/Shanghai',
  aliases: [],
  keepParams: ['article', 'id', 'p', 'page_id', 'post', 'tid'],
  publicCounts: false,
  learnPaths: false,
  sendDetail: true,
  honourDoNotTrack: false,
  labels: [],
  autoEvents: [],
};
