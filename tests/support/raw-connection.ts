import { once } from 'node:events';
import { connect } from 'node:net';

/** A TCP connection to 127.0.0.1 for sending what an HTTP client would not. */
export async function rawConnection(port: number) {
  const socket = connect(port, '127.0.0.1').setEncoding('latin1');
  let received = '';
  socket.on('data', (text) => (received += text)).on('error', () => {});
  /** Resolves to everything received. */
  const closed = new Promise<string>((resolve) => socket.on('close', () => resolve(received)));
  await once(socket, 'connect');
  return { socket, closed, received: () => received };
}
