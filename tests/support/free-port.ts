import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';

/** For a program that cannot be told to pick a port itself. */
export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}
