/** Apart from the schemas of costs, so that the form does not bring zod to the browser. */

/** For each bot: 25 ads with a cost for every day of a year fit. */
export const MAX_COSTS = 10_000;
export const COST_DATES = { min: '1970-01-01', max: '2199-12-31' };
