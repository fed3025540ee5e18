import { serve } from '@/lib/server/serve';
import type { Command } from './command';

export const command: Command = {
  summary: 'Run the server',
  run: async () => void (await serve()),
};
