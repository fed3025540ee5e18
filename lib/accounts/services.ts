import { hashSecret, matchesHash } from '@/lib/common/secrets';
import type { Caller } from './caller';

export interface AccountServices {
  identify(headers: Headers, shareToken: string | null): Promise<Caller | null>;
}

export function createAccountServices({ adminToken }: { adminToken: string | undefined }): AccountServices {
  return {
    async identify(headers) {
      const token = /^Bearer +(\S+)$/i.exec(headers.get('authorization') ?? '')?.[1];
      if (!token || !adminToken || !matchesHash(token, hashSecret(adminToken))) return null;
      return { via: 'token', userId: null, role: 'owner', resources: null, mayDelegate: true };
    },
  };
}
