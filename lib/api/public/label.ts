import { z } from 'zod';
import { isRefusal } from '@/lib/common/refusal';
import { labelIntake } from '@/lib/sites/intake/label-intake';
import { MAX_LABEL_BYTES } from '@/lib/sites/intake/label-report';
import { countedReply, refusalReply, refuseUncounted } from './intake-replies';
import type { PublicRoute } from './public-route';

export const labelRoute: PublicRoute = {
  method: 'POST',
  path: '/s/{siteId}/label',
  summary: 'Count one referrer, campaign, event or country, where the site has that label on',
  maxBodyBytes: MAX_LABEL_BYTES,
  documentation: { body: 'text/plain', reply: z.object({ counted: z.literal(true) }) },
  async handle(request, { sites }) {
    const outcome = await sites.intake.take(labelIntake, request);
    return isRefusal(outcome) ? refusalReply(outcome) : countedReply();
  },
  refuse: refuseUncounted,
};
