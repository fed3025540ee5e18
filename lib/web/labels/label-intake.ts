import { localTime } from '@/lib/common/calendar';
import type { PlainRequest } from '@/lib/http/plain';
import type { Intake } from '@/lib/web/collect/collector';
import { isRefusal } from '@/lib/web/collect/refusal';
import { COUNTRY_HEADERS } from './country';
import { readLabelReport } from './label-report';
import { writeLabels, type CountedLabel } from './write-labels';

function proxyCountry(request: PlainRequest): string | undefined {
  return request.viaTrustedProxy ? COUNTRY_HEADERS.map((name) => request.header(name)).find(Boolean) : undefined;
}

/** Labels pass the collector's checks and share its commits. */
export const labelIntake: Intake<CountedLabel, undefined> = {
  read(site, request, time) {
    const report = readLabelReport(request.body, site, proxyCountry(request));
    return isRefusal(report) ? report : { ...report, site, day: localTime(time, site.timeZone).day };
  },
  write: (sql, reports) => writeLabels(sql, reports).then(() => []),
};
