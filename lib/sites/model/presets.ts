import type { SiteSettings } from './site';

export const PRESET_NAMES = ['blog', 'product', 'private'] as const;
export type PresetName = (typeof PRESET_NAMES)[number];

/** What a new site begins with, where the request says nothing else. Programs rely on these, so they never change. */
export const PRESETS: Record<PresetName, Partial<SiteSettings>> = {
  blog: {
    publicCounts: true,
    learnPaths: true,
    fetchTitles: true,
    measureReading: true,
    labels: ['referrer'],
    arrivalDays: 1,
  },
  product: {
    learnPaths: true,
    labels: ['referrer', 'campaign', 'event', 'country'],
    measureReading: true,
    measureVitals: true,
    arrivalDays: 7,
  },
  private: {},
};
