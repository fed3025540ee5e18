/** The ids that the next made-up bot and update get. */
export const nextId = { bot: 1, update: 1 };

export function restartNumbering() {
  Object.assign(nextId, { bot: 1, update: 1 });
}
