/** Apart from `bot.ts`, so that the settings form can have them without loading zod. */
export const RETENTION_DAYS = { min: 35, max: 3_650 };
export const RETENTION_MONTHS = { min: 1, max: 120 };
