import type { Command } from './command';

/** Each is loaded when asked for, so that `start` holds no importer in memory. */
export const commands: Record<string, () => Promise<{ command: Command }>> = {
  start: () => import('./start'),
  demo: () => import('./demo'),
  backup: () => import('./backup'),
  restore: () => import('./restore'),
  import: () => import('./import'),
  'reset-password': () => import('./reset-password'),
};
