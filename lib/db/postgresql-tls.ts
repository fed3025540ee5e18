/** libpq's TLS parameters, with the meanings that `psql` gives them. The driver has other ones. */
import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import type { ConnectionOptions } from 'node:tls';
import { OperatorError, reasonOf } from '@/lib/common/errors';

export const TLS_PARAMETERS = ['sslmode', 'sslrootcert', 'sslcert', 'sslkey', 'sslpassword'] as const;
export type TlsParameters = Partial<Record<(typeof TLS_PARAMETERS)[number], string>>;

/** False for a connection without TLS. */
export type Tls = ConnectionOptions | false;

/** Where libpq looks when a parameter names no file. */
const USUAL_FILES = { sslrootcert: 'root.crt', sslcert: 'postgresql.crt', sslkey: 'postgresql.key' };

function readPem(parameters: TlsParameters, name: keyof typeof USUAL_FILES): Buffer | undefined {
  const path = parameters[name] ?? join(homedir(), '.postgresql', USUAL_FILES[name]);
  if (!parameters[name] && !existsSync(path)) return undefined;
  try {
    return readFileSync(path);
  } catch (error) {
    throw new OperatorError(`DATABASE_URL: ${name} could not be read: ${reasonOf(error)}.`);
  }
}

/** libpq's default is `prefer`. But who names a certificate expects TLS, and must not be left without it. */
function modeOf({ sslmode, sslrootcert, sslcert }: TlsParameters): string {
  if (sslmode) return sslmode;
  if (sslrootcert === 'system') return 'verify-full';
  return sslrootcert || sslcert ? 'require' : 'prefer';
}

/** The ways to connect, in the order in which to try them. */
export function tlsChoices(parameters: TlsParameters, host: string): Tls[] {
  const mode = modeOf(parameters);
  const isUnixSocket = host.startsWith('/');
  if (mode === 'disable' || isUnixSocket) return [false];
  const trustsSystem = parameters.sslrootcert === 'system';
  if (trustsSystem && mode !== 'verify-full') {
    throw new OperatorError('DATABASE_URL: sslrootcert=system needs sslmode=verify-full.');
  }

  const ca = trustsSystem ? undefined : readPem(parameters, 'sslrootcert');
  const cert = readPem(parameters, 'sslcert');
  const key = cert && readPem(parameters, 'sslkey');
  // Without `host`, Node would compare the certificate of a server named by its IP address with "localhost".
  const verified = { host, ca, cert, key, passphrase: parameters.sslpassword, rejectUnauthorized: true };
  const anyName = { ...verified, checkServerIdentity: () => undefined };
  const unverified = { ...verified, rejectUnauthorized: false };
  const encrypted = ca ? anyName : unverified;

  switch (mode) {
    case 'allow':
      return [false, encrypted];
    case 'prefer':
      return [encrypted, false];
    case 'require':
      return [encrypted];
    case 'verify-ca':
      // A public authority signs for anyone, so there only the name proves something.
      return [ca ? anyName : verified];
    case 'verify-full':
      return [verified];
    // The driver's own word.
    case 'no-verify':
      return [unverified];
    default:
      throw new OperatorError(
        'DATABASE_URL: sslmode must be disable, allow, prefer, require, verify-ca or verify-full.',
      );
  }
}
