import type { Clock } from '@/lib/common/clock';
import { Refusal } from '@/lib/common/refusal';
import type { PlainRequest } from '@/lib/http/plain';
import { createRateLimiter } from '@/lib/http/rate-limiter';
import type { SiteRefusal } from '@/lib/sites/model/refusal';
import type { Site } from '@/lib/sites/model/site';
import { createCrawlerCheck } from './crawlers';
import { checkOrigin } from './origin';

export type AdmissionStep = (site: Site, request: PlainRequest) => SiteRefusal | undefined;

const CRAWLER = new Refusal('crawler', 'Crawlers and automated browsers are not counted.');

/** What a request must pass, in order. The rate limit is last, so that other refusals use none of the allowance. */
export function admissionSteps(rateLimit: number, clock: Clock): AdmissionStep[] {
  const isCrawler = createCrawlerCheck();
  const secondsToWait = createRateLimiter(rateLimit, clock);
  const tooMany = `More than ${rateLimit} reports a minute came from this address.`;

  function checkSender(site: Site, request: PlainRequest): SiteRefusal | undefined {
    return checkOrigin(site, request.header('origin'));
  }

  function checkUserAgent(_site: Site, request: PlainRequest): SiteRefusal | undefined {
    return isCrawler(request.header('user-agent') ?? '') ? CRAWLER : undefined;
  }

  function checkRate(site: Site, request: PlainRequest): SiteRefusal | undefined {
    const retryAfterSeconds = secondsToWait(site.key, request.address);
    return retryAfterSeconds ? new Refusal('rate_limited', tooMany, { retryAfterSeconds }) : undefined;
  }

  return [checkSender, checkUserAgent, checkRate];
}
