import type { Live } from '@/lib/sites/model/audience-shapes';
import type { Loyalty } from '@/lib/sites/model/shapes';
import { liveViews, siteLoyalty, type Scope } from '@/lib/sites/queries';
import { loadAudienceCard, type AudienceCardData } from './audience-card';
import type { SiteContext } from './context';
import { loadConversionsCard, type ConversionsCardData } from './conversions-card';
import { loadPagesCard, type PagesCardData } from './pages-card';
import { loadReadingCard, type ReadingCardData } from './reading-card';
import { loadSourcesCard, type SourcesCardData } from './sources-card';
import { loadSpeedCard, type SpeedCardData } from './speed-card';

/** The open tab of each card below the trend. A card is null under a filter that its counts cannot follow. */
export interface Cards {
  pages: PagesCardData;
  sources: SourcesCardData | null;
  reading: ReadingCardData | null;
  conversions: ConversionsCardData | null;
  audience: AudienceCardData | null;
  speed: SpeedCardData | null;
  /** What exists only for the whole site. */
  whole: { live: Live; loyalty: Loyalty } | null;
}

async function loadWhole(scope: Scope): Promise<Cards['whole']> {
  if (scope.filter) return null;
  const [live, loyalty] = await Promise.all([liveViews(scope.db, scope.site, scope.now), siteLoyalty(scope)]);
  return { live, loyalty };
}

export async function loadCards(scope: Scope, context: SiteContext): Promise<Cards> {
  const [pages, sources, reading, conversions, audience, speed, whole] = await Promise.all([
    loadPagesCard(scope, context),
    loadSourcesCard(scope, context),
    loadReadingCard(scope, context),
    loadConversionsCard(scope, context),
    loadAudienceCard(scope, context),
    loadSpeedCard(scope, context),
    loadWhole(scope),
  ]);
  return { pages, sources, reading, conversions, audience, speed, whole };
}
