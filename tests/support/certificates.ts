import { execFileSync } from 'node:child_process';
import { chmodSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** A private authority, and a certificate that it has signed for `names`, such as `IP:127.0.0.1`. */
export function makeCertificate(names: string, commonName = 'test') {
  const folder = mkdtempSync(join(tmpdir(), 'footfall-certificate-'));
  chmodSync(folder, 0o755);
  const request = (options: string) =>
    execFileSync('openssl', `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes ${options}`.split(' '), {
      cwd: folder,
      stdio: 'pipe',
    });
  request('-subj /CN=authority -keyout authority.key -out authority.pem');
  request(
    `-subj /CN=${commonName} -CA authority.pem -CAkey authority.key -addext subjectAltName=${names} ` +
      '-addext basicConstraints=CA:FALSE -keyout privkey.pem -out fullchain.pem',
  );
  return {
    folder,
    authority: join(folder, 'authority.pem'),
    certificate: join(folder, 'fullchain.pem'),
    key: join(folder, 'privkey.pem'),
    dispose: () => rmSync(folder, { recursive: true }),
  };
}
