import { localDay } from '@/lib/common/local-time';
import { isRefusal } from '@/lib/common/refusal';
import type { PlainRequest } from '@/lib/http/plain';
import { COUNTRY_HEADERS } from '@/lib/sites/model/country';
import type { MessageKind } from './intake';
import { readLabelReport } from './label-report';
import { writeLabels, type CountedLabel } from './label-writer';

function proxyCountry(request: PlainRequest): string | undefined {
  return request.viaTrustedProxy ? COUNTRY_HEADERS.map((name) => request.header(name)).find(Boolean) : undefined;
}

/** Labels pass the intake's checks and share its commits. */
export const labelIntake: MessageKind<CountedLabel, undefined> = {
  read(site, request, time) {
    const report = readLabelReport(request.body, site, proxyCountry(request));
    return isRefusal(report) ? report : { ...report, site, day: localDay(site, time) };
  },
  write: (sql, reports) => writeLabels(sql, reports).then(() => []),
};
