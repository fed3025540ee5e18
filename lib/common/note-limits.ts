/** Apart from the schemas of notes, so that the form does not bring zod to the browser. */

export const MAX_NOTE_LENGTH = 500;
/** For each site or bot. */
export const MAX_NOTES = 1_000;
export const NOTE_DATES = { min: '1970-01-01', max: '2199-12-31' };
