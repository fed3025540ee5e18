/** A whole request body of each kind, shown beside the switches. A browser test holds the tracker to them. */
export const LABEL_EXAMPLES = {
  referrer: 'referrer\nblog.example.org',
  campaign: 'campaign\nspring-sale\nnewsletter\nemail',
  event: 'event\nsignup\n1',
  country: 'country\nEurope/Berlin',
  outbound: 'event\noutbound:example.org\n1',
  download: 'event\ndownload:pdf\n1',
  namedDownload: 'event\ndownload:guide.pdf\n1',
  notFound: 'event\n404\n1',
};
