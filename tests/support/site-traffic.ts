import { BrowserStorage } from '@/lib/demo/browser-storage';
import { dayNumber } from '@/lib/protocol/day';
import { hashPage } from '@/lib/protocol/page';
import { recordVisit } from '@/lib/tracker/visit-state';
import { countInBulk } from '@/lib/sites/intake/bulk';
import { requireSite } from '@/lib/sites/store/records';
import type { App } from './app';
import { upload } from './imports';
import { reportOf, sendReport, type ReportFields } from './reports';

/** A new site in `app`, with short ways to give it traffic and to ask about it. */
export async function addSite(app: App, settings: object = {}) {
  const { id } = await app.api.post('/sites', { domain: 'example.com', timeZone: 'UTC', ...settings });
  const site = await requireSite(app.db, id);
  return {
    ...site,
    path: `/sites/${id}`,
    get: (route: string) => app.api.get(`/sites/${id}/${route}`),
    /** Counts `times` equal reports, past the intake's checks. */
    count: (at: string, fields: ReportFields = {}, times = 1) =>
      countInBulk(app.db, site, Array(times).fill({ report: reportOf(fields), time: Date.parse(at) }), 0),
    async importFile(file: string) {
      const { status, body } = await upload(app, `/sites/${id}/imports`, file);
      if (status !== 201) throw new Error(body.error.message);
    },
    /** A browser that runs the tracker's logic and reports to the intake. Each view moves the clock. */
    browser() {
      const storage = new BrowserStorage();
      return async (at: string, page = '/') => {
        app.setTime(at);
        const { status, detail } = recordVisit(
          () => storage,
          id,
          dayNumber(Date.parse(at), site.timeZone),
          hashPage(page),
        );
        return sendReport(app, site, { page, status, detail });
      };
    },
  };
}

export type TestSite = Awaited<ReturnType<typeof addSite>>;
