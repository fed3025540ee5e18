import { pageOfParts } from '@/lib/protocol/page';
import type { TrackerSite } from './settings';

declare const SITE: TrackerSite;

export const pageAt = (address: Location | URL): string => pageOfParts(address, SITE.keepParams);
