import { z } from 'zod';
import { isRefusal } from '@/lib/common/refusal';
import type { PlainRequest } from '@/lib/http/plain';
import { arrivalIntake, brokenPageIntake } from '@/lib/sites/intake/arrival-intake';
import type { SiteIntake } from '@/lib/sites/intake/intake';
import { linesOf } from '@/lib/sites/intake/label-fields';
import { labelIntake } from '@/lib/sites/intake/label-intake';
import { MAX_LABEL_BYTES } from '@/lib/sites/intake/label-report';
import type { SiteRefusal } from '@/lib/sites/model/refusal';
import { countedReply, refusalReply, refuseUncounted } from './intake-replies';
import type { PublicRoute } from './public-route';

function take(intake: SiteIntake, request: PlainRequest): Promise<SiteRefusal | undefined> {
  const [kind] = linesOf(request.body);
  if (kind === 'arrival') return intake.take(arrivalIntake, request);
  if (kind === 'broken') return intake.take(brokenPageIntake, request);
  return intake.take(labelIntake, request);
}

export const labelRoute: PublicRoute = {
  method: 'POST',
  path: '/s/{siteId}/label',
  summary: 'Count one referrer, campaign, event, country, arrival or broken page, where the site has that on',
  maxBodyBytes: MAX_LABEL_BYTES,
  documentation: { body: 'text/plain', reply: z.object({ counted: z.literal(true) }) },
  async handle(request, { sites }) {
    const outcome = await take(sites.intake, request);
    return isRefusal(outcome) ? refusalReply(outcome) : countedReply();
  },
  refuse: refuseUncounted,
};
