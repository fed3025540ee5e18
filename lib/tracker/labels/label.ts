/** Each field of a label is cut to this many characters. */
export const MAX_FIELD_LENGTH = 100;
