/**
 * For every test that expects an exact number from a sketch. Under a generated secret, two of 40 users share a register
 * in about one run in twenty. The bot's id is part of a pseudonym too, so it must also be the same in every run.
 */
export const HLL_SECRET = 'a secret for tests';
