import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { mkdir, readdir, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';

const LIST = process.arch === 'x64' ? '/latest-linux.yml' : `/latest-linux-${process.arch}.yml`;

/**
 * A feed of updates on loopback, and the environment in which `program` takes itself for an AppImage whose policy names it.
 * Everything is kept in `folder`.
 */
export async function startUpdateFeed(folder: string, program: string) {
  const files = new Map<string, string>();
  const requests: string[] = [];
  const server = createServer((request, response) => {
    const [name] = request.url.split('?');
    requests.push(name);
    response.writeHead(files.has(name) ? 200 : 404).end(files.get(name));
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  const { port } = server.address() as AddressInfo;

  const env = {
    POSTURE_POLICY_FILE: path.join(folder, 'policy.json'),
    APPIMAGE: path.join(folder, 'hotel-posture.AppImage'),
    APPDIR: path.dirname(program),
    XDG_CACHE_HOME: path.join(folder, 'cache'),
  };
  await writeFile(env.POSTURE_POLICY_FILE, JSON.stringify({ updateFeed: `http://127.0.0.1:${port}` }));
  await writeFile(env.APPIMAGE, 'the installed version');
  const pending = path.join(env.XDG_CACHE_HOME, 'hotel-posture-updater/pending');
  await mkdir(pending, { recursive: true });

  return {
    env,
    port,
    pending,
    requests,

    /** `served` is what a download gives, `at` goes before the file's name, and the rest is added to the list. */
    publish(
      version: string,
      { content = 'a new version', served = content, at = '', ...fields }: Record<string, string> = {},
    ) {
      const name = 'hotel-posture-linux-x86_64.AppImage';
      const sha512 = createHash('sha512').update(content).digest('base64');
      // JSON is YAML.
      files.set(LIST, JSON.stringify({ version, files: [{ url: at + name, sha512 }], ...fields }));
      files.set(`/${name}`, served);
    },

    /** The packages that the app has accepted. Until then the updater calls one `temp-…`. */
    downloads: async () =>
      (await readdir(pending)).filter((name) => /^hotel-posture.*\.AppImage$/.test(name)),

    stop() {
      server.closeAllConnections();
      server.close();
    },
  };
}
