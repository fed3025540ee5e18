import { resetPassword } from '@/lib/accounts/people';
import { checkInstanceExists } from '@/lib/server/existing-instance';
import { createRuntime } from '@/lib/server/runtime';
import { readSettings } from '@/lib/server/settings';
import type { Command } from './command';

export const command: Command = {
  summary: 'Give an account a new password and end its sessions',
  operands: ['email'],
  async run({ operands: [email = ''] }) {
    const settings = readSettings();
    checkInstanceExists(settings);
    const runtime = await createRuntime(settings);
    try {
      const password = await resetPassword(runtime, email);
      console.log(
        `The new password of ${email} is:\n\n  ${password}\n\nSign in with it, then change it under Account.`,
      );
    } finally {
      await runtime.close();
    }
  },
};
