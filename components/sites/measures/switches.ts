/** Every switch of a site that changes what browsers send or what the public sees, by the name of its anchor. */
import { AUTO_EVENTS, LABELS, type AutoEvent, type Label, type SiteSettings } from '@/lib/sites/model/site';

type Flag = { [Name in keyof SiteSettings]: SiteSettings[Name] extends boolean ? Name : never }[keyof SiteSettings];
export type SwitchName = Flag | Label | AutoEvent | 'arrivalDays';

export const SWITCH_GROUPS = {
  pages: ['learnPaths', 'fetchTitles', 'measureReading', 'measureVitals'],
  sources: ['referrer', 'campaign', 'arrivalDays', 'country'],
  events: ['event', 'outbound', 'download', 'notFound', 'nameBrokenPages'],
  public: ['publicCounts', 'publicTopPages'],
  views: ['sendDetail', 'honourDoNotTrack'],
} as const satisfies Record<string, readonly SwitchName[]>;

const NEEDS: Partial<Record<SwitchName, SwitchName[]>> = {
  outbound: ['event'],
  download: ['event'],
  notFound: ['event'],
  nameBrokenPages: ['learnPaths', 'event', 'notFound'],
};

/** What the switch sets `arrivalDays` to, which the owner can then change. */
const USUAL_ARRIVAL_DAYS = 7;

function isIn<Name extends SwitchName>(list: readonly Name[], name: SwitchName): name is Name {
  return (list as readonly SwitchName[]).includes(name);
}

export function isOn(site: SiteSettings, name: SwitchName): boolean {
  if (isIn(LABELS, name)) return site.labels.includes(name);
  if (isIn(AUTO_EVENTS, name)) return site.autoEvents.includes(name);
  return Boolean(site[name]);
}

/** The switches that are off, and without which this one does nothing. */
export function unmetNeeds(site: SiteSettings, name: SwitchName): SwitchName[] {
  return NEEDS[name]?.filter((other) => !isOn(site, other)) ?? [];
}

export function changeOf(site: SiteSettings, name: SwitchName, on: boolean): Partial<SiteSettings> {
  const toggled = <Name>(list: Name[], item: Name): Name[] =>
    on ? [...list, item] : list.filter((each) => each !== item);
  if (isIn(LABELS, name)) return { labels: toggled(site.labels, name) };
  if (isIn(AUTO_EVENTS, name)) return { autoEvents: toggled(site.autoEvents, name) };
  if (name === 'arrivalDays') return { arrivalDays: on ? USUAL_ARRIVAL_DAYS : 0 };
  return { [name]: on };
}
