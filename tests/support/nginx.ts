import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { findNginx } from '@/scripts/services';

function accepts(port: number) {
  const socket = connect(port, '127.0.0.1');
  return once(socket, 'connect')
    .then(Boolean, () => false)
    .finally(() => socket.destroy());
}

/** Runs nginx with `config` as its http block, which must listen on `port`. Resolves to the function that ends it. */
export async function startNginx(config: string, port: number) {
  const folder = mkdtempSync(join(tmpdir(), 'footfall-nginx-'));
  // Started by root, its workers run as another user.
  chmodSync(folder, 0o755);
  const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((use) => `${use}_temp_path ${use};`);
  const http = `http { access_log off; ${temporary.join(' ')}\n${config}\n}`;
  writeFileSync(join(folder, 'nginx.conf'), `daemon off; pid nginx.pid; error_log stderr; events {} ${http}`);
  const nginx = spawn(findNginx()!, ['-p', folder, '-c', 'nginx.conf'], { stdio: ['ignore', 'ignore', 'pipe'] });
  const exited = once(nginx, 'close');
  let errors = '';
  nginx.stderr.on('data', (text) => (errors += text));
  while (!(await accepts(port))) {
    if (nginx.exitCode !== null) throw new Error(`nginx did not start: ${errors}`);
    await sleep(20);
  }
  return async () => {
    nginx.kill();
    await exited;
    rmSync(folder, { recursive: true, force: true });
  };
}
