import { Agent, get } from 'node:http';

/**
 * Gets addresses over connections that stay open, and reads each answer to its end. It takes a fraction of the
 * processor time that `fetch` does, which matters when the server runs on the same cores.
 */
export function leanClient(serverUrl: string, token = '') {
  const { hostname, port } = new URL(serverUrl);
  const options = { hostname, port, agent: new Agent({ keepAlive: true }), headers: { 'x-api-key': token } };
  return (path: string) =>
    new Promise((resolve, reject) => {
      get({ ...options, path: `/v1${path}` }, (answer) => {
        if (answer.statusCode !== 200) reject(new Error(`GET ${path}: ${answer.statusCode}`));
        answer.on('end', resolve).resume();
      }).on('error', reject);
    });
}
