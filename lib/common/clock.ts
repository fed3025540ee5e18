/** The current time in Unix milliseconds. Passed in everywhere, so that tests and the demo can move it. */
export type Clock = () => number;

export const MS_PER_MINUTE = 60_000;
/** Every time zone in use is off UTC by a whole number of these, so day and hour never change within one. */
export const MS_PER_QUARTER_HOUR = 900_000;
export const MS_PER_HOUR = 3_600_000;
