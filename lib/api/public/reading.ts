import { z } from 'zod';
import { isRefusal } from '@/lib/common/refusal';
import { MAX_READING_BYTES } from '@/lib/protocol/reading';
import { readingIntake } from '@/lib/sites/intake/reading-intake';
import { countedReply, refusalReply, refuseUncounted } from './intake-replies';
import type { PublicRoute } from './public-route';

export const readingRoute: PublicRoute = {
  method: 'POST',
  path: '/s/{siteId}/reading',
  summary: 'Add the time and depth that one view has gained, where the site has `measureReading` on',
  maxBodyBytes: MAX_READING_BYTES,
  documentation: { body: 'application/octet-stream', reply: z.object({ counted: z.literal(true) }) },
  async handle(request, { sites }) {
    const outcome = await sites.intake.takeSums(readingIntake, request);
    return isRefusal(outcome) ? refusalReply(outcome) : countedReply();
  },
  refuse: refuseUncounted,
};
