/** Where arrivals are remembered, these lines follow those of every event. The landing page is `/post`. */
export const ARRIVAL_LINES_EXAMPLE = 'source=1\nreferrer=blog.example.org\ncampaign=spring-sale\nlanding=3362725136';

/** A whole request body of each kind, shown beside the switches. A browser test holds the tracker to them. */
export const LABEL_EXAMPLES = {
  referrer: 'referrer\nblog.example.org',
  campaign: 'campaign\nspring-sale\nnewsletter\nemail',
  event: 'event\nsignup\n1',
  arrivalDays: `arrival\n${ARRIVAL_LINES_EXAMPLE}`,
  country: 'country\nEurope/Berlin',
  outbound: 'event\noutbound:example.org\n1',
  download: 'event\ndownload:pdf\n1',
  namedDownload: 'event\ndownload:guide.pdf\n1',
  notFound: 'event\n404\n1',
};
