import type { SiteSettings } from '@/lib/sites/model/site';

/** A part of the tracker, as lib/tracker/part.ts describes them. Its key in a table is the function that starts it. */
export interface PartEntry {
  /** Under lib/tracker/, without the extension. */
  file: string;
  isOn(site: SiteSettings): boolean;
  /** The part's second argument. Anyone can read it in the script. */
  settings?(site: SiteSettings): unknown;
}
