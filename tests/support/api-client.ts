import { setTimeout as pause } from 'node:timers/promises';

const POLL_MS = 25;

function encode(body: unknown) {
  if (body === undefined) return {};
  if (body instanceof Uint8Array) return { type: 'application/octet-stream', content: body as BodyInit };
  return { type: 'application/json', content: JSON.stringify(body) };
}

/** Calls a server over HTTP, as any outside program would. Paths are below `/v1`; bytes are sent as a file. */
export function apiClient(serverUrl: () => string, token?: string) {
  /** Gives the answer whatever its status. */
  async function send(method: string, path: string, body?: unknown, headers = {}) {
    const { type, content } = encode(body);
    const response = await fetch(`${serverUrl()}/v1${path}`, {
      method,
      // A kept connection can be closed under a test that restarts the server or keeps it busy.
      headers: {
        connection: 'close',
        ...(token && { 'x-api-key': token }),
        ...(type && { 'content-type': type }),
        ...headers,
      },
      body: content,
    });
    const isJson = response.headers.get('content-type')?.includes('json');
    const answer = isJson ? await response.json() : Buffer.from(await response.arrayBuffer());
    return { status: response.status, headers: response.headers, body: answer };
  }

  /** Gives the body, and throws unless the status is 200. */
  const expectingSuccess = (method: string) => async (path: string, body?: unknown) => {
    const answer = await send(method, path, body);
    if (answer.status !== 200)
      throw new Error(`${method} ${path}: ${answer.status} ${JSON.stringify(answer.body)}`);
    return answer.body;
  };
  const get = expectingSuccess('GET');
  const post = expectingSuccess('POST');
  const put = expectingSuccess('PUT');

  async function waitForSync(slug: string) {
    for (;;) {
      const status = await get(`/api/${slug}/status`);
      if (!status.running) return status;
      await pause(POLL_MS);
    }
  }

  return {
    token,
    send,
    get,
    post,
    put,
    patch: expectingSuccess('PATCH'),
    delete: expectingSuccess('DELETE'),
    waitForSync,

    /** Syncs a source, and gives its status once that has ended, well or not. */
    async sync(slug: string) {
      await post(`/api/${slug}/sync`);
      return waitForSync(slug);
    },

    async createHotel(code: string, fields = {}) {
      const hotel = { code, name: `Hotel ${code}`, color: '#1c7ed6', address: '1 Example Street', ...fields };
      return (await post('/properties', hotel)).property;
    },

    /** Links a source's site to a hotel, both by name. */
    async link(source: string, siteName: string, hotelName: string | null) {
      const { sites } = await get(`/api/sites?type=${source}`);
      const site = sites.find(({ name }) => name === siteName);
      if (!site) throw new Error(`${source} has no site "${siteName}"`);
      return (await put(`/api/sites/${site.pid}`, { link_to: hotelName })).site;
    },
  };
}

export type ApiClient = ReturnType<typeof apiClient>;
