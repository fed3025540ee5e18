/** The current time in Unix milliseconds. Passed in everywhere, so that tests and the demo can move it. */
export type Clock = () => number;

export const MS_PER_MINUTE = 60_000;
export const MS_PER_HOUR = 3_600_000;
