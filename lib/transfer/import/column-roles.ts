/** What a column of a table of counts can hold. */
export const COLUMN_ROLES = ['date', 'path', 'views', 'visitors', 'title'] as const;
export type ColumnRole = (typeof COLUMN_ROLES)[number];

/** In place of a column of views: each row is one view. */
export const EACH_ROW = 'each-row';

/** Each a heading, or a number from 1. Empty says that there is none, and one left out is found by its heading. */
export type ChosenColumns = Partial<Record<`${ColumnRole}Column`, string>>;
