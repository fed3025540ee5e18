/** Telegram's currency. Its code is in the API, and operators know it by its name. */
export const STARS = { code: 'XTR', name: 'Stars', singular: 'Star' } as const;
