import type { RangeChoice } from '@/lib/common/range-choice';
import type { View } from '@/lib/common/view';
import type { Site } from '@/lib/sites/model/site';
import type { FilterParam } from '@/lib/sites/queries/filter';

/** What every panel needs to know of the view that it is in. */
export interface SiteContext {
  site: Site;
  view: View;
  choice: RangeChoice;
  filter: { param: FilterParam; value: string } | null;
  shareToken?: string;
  canManage: boolean;
}
