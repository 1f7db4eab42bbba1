import { Agent, get } from 'node:http';

/**
 * Gets addresses over connections that stay open, and gives the size of each answer. It takes a fraction of the
 * processor time that `fetch` does, which matters when the server runs on the same cores.
 */
export function leanClient(serverUrl: string, token = '') {
  const { hostname, port } = new URL(serverUrl);
  const options = { hostname, port, agent: new Agent({ keepAlive: true }), headers: { 'x-api-key': token } };
  return (path: string) =>
    new Promise<number>((resolve, reject) => {
      get({ ...options, path: `/v1${path}` }, (answer) => {
        if (answer.statusCode !== 200) reject(new Error(`GET ${path}: ${answer.statusCode}`));
        let bytes = 0;
        answer.on('data', (chunk) => (bytes += chunk.length)).on('end', () => resolve(bytes));
      }).on('error', reject);
    });
}
