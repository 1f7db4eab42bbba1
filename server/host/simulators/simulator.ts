import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { applyFault, send, type Fault, type Reply } from './faults.ts';

export type { Reply };

const LOOPBACK = '127.0.0.1';
/** Bounds the request log, since the demo's simulators run for as long as the app does. */
const LONGEST_LOG = 5000;

export interface SimulatedRequest {
  method: string;
  path: string;
  query: URLSearchParams;
  headers: IncomingHttpHeaders;
  body: string;
}

interface FaultScope {
  /** How many requests fail. By default all of them, until `heal`. */
  times?: number;
  /** Which requests: those whose path ends with this text, or that pass this test. */
  on?: string | ((request: SimulatedRequest) => boolean);
}

export interface Simulator {
  /** Its origin, such as `http://127.0.0.1:49152`. */
  url: string;
  /** What it was asked, oldest first. */
  requests: SimulatedRequest[];
  /** Injects a fault. If several match a request, the earliest applies. */
  fail(fault: Fault, scope?: FaultScope): void;
  /** Removes every injected fault. */
  heal(): void;
  stop(): Promise<void>;
}

/** Thrown by a simulator's own checks, to refuse a request as the vendor would. */
export class Rejection extends Error {
  readonly reply: Reply;

  constructor(status: number, body: unknown) {
    super(`HTTP ${status}`);
    this.reply = { status, body };
  }
}

export type Vendor = (request: SimulatedRequest) => Reply | Promise<Reply>;

async function read(message: IncomingMessage): Promise<SimulatedRequest> {
  const { pathname, searchParams } = new URL(`http://${LOOPBACK}${message.url}`);
  const { method = 'GET', headers } = message;
  return { method, path: pathname, query: searchParams, headers, body: await text(message) };
}

const applies = ({ on = '' }: FaultScope, request: SimulatedRequest) =>
  typeof on === 'string' ? request.path.endsWith(on) : on(request);

/** Serves `vendor` on a free loopback port. */
export async function startSimulator(vendor: Vendor): Promise<Simulator> {
  const requests: SimulatedRequest[] = [];
  let script: (FaultScope & { fault: Fault; times: number })[] = [];

  async function outcomeOf(message: IncomingMessage): Promise<Fault> {
    const request = await read(message);
    if (requests.push(request) > LONGEST_LOG) requests.shift();

    const scripted = script.find((entry) => entry.times > 0 && applies(entry, request));
    if (!scripted) return vendor(request);
    scripted.times--;
    return scripted.fault;
  }

  const server = createServer((message, response) => {
    outcomeOf(message).then(
      (outcome) => applyFault(outcome, response),
      (error: unknown) =>
        send(response, error instanceof Rejection ? error.reply : { status: 500, body: String(error) }),
    );
  });
  await once(server.listen(0, LOOPBACK), 'listening');

  return {
    url: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}`,
    requests,
    fail: (fault, { times = Infinity, on } = {}) => void script.push({ fault, times, on }),
    heal: () => void (script = []),
    async stop() {
      const closed = new Promise((resolve) => server.close(resolve));
      server.closeAllConnections();
      await closed;
    },
  };
}
