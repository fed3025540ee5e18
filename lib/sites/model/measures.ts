/** Everything that a site can switch on and off. Its days are recorded, and answers go by those, never by a setting. */
import type { AutoEvent, Label, SiteSettings } from './site';

type IsOn = (site: SiteSettings) => boolean;

function label(name: Label): IsOn {
  return (site) => site.labels.includes(name);
}

function autoEvent(event: AutoEvent): IsOn {
  return (site) => site.labels.includes('event') && site.autoEvents.includes(event);
}

/** The names are stored, so never change or reuse one. A new one counts as off until it is turned on. */
export const MEASURES = {
  details: (site) => site.sendDetail,
  doNotTrack: (site) => site.honourDoNotTrack,
  referrer: label('referrer'),
  campaign: label('campaign'),
  event: label('event'),
  country: label('country'),
  outbound: autoEvent('outbound'),
  download: autoEvent('download'),
  notFound: autoEvent('notFound'),
  brokenPages: (site) => autoEvent('notFound')(site) && site.learnPaths && site.nameBrokenPages,
  reading: (site) => site.measureReading,
  vitals: (site) => site.measureVitals,
  arrivals: (site) => site.arrivalDays > 0,
  goals: (site) => site.goalPages.length > 0,
} satisfies Record<string, IsOn>;

export type Measure = keyof typeof MEASURES;
export const MEASURE_NAMES = Object.keys(MEASURES) as Measure[];

/** `part` is some of the time. `unknown` is before the record was kept, where the stored counts do not tell. */
export const MEASURE_STATES = ['on', 'off', 'part', 'unknown'] as const;
export type MeasureState = (typeof MEASURE_STATES)[number];

/** How long a browser may go on with a site's old settings, as it keeps the script. */
export const SCRIPT_CACHE_MINUTES = 10;
