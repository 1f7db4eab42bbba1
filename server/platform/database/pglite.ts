// PGlite with two things that it lacks: fsync, and a clean stop when PostgreSQL gives up.
// Both reach into its runtime, which is why package.json names an exact version.
import fs from 'node:fs';
import { PGlite, types, type Extension, type postgresMod } from '@electric-sql/pglite';
import { CAN_FLUSH_FOLDERS } from '#server/platform/disk/folders.ts';
import { Refusal, reasonOf } from '#server/platform/problems/failure.ts';
import { TYPE_PARSERS } from './database.ts';

type Runtime = postgresMod.PostgresMod;

/** The part of Emscripten's file system for Node that is used here. */
interface NodeFs {
  stream_ops: { fsync?(stream: { nfd: number }): number };
  /** Turns Node's errors into error numbers. */
  tryFSOperation(operation: () => void): void;
}

/** `-F` turns fsync off. The default method, fdatasync, does nothing in Emscripten. */
const DURABLE_PARAMS = [
  ...PGlite.defaultStartParams.filter((param) => param !== '-F'),
  '-c',
  'wal_sync_method=fsync',
];

function passFsyncToNode(runtime: Runtime) {
  const nodeFs = runtime.NODEFS as unknown as NodeFs;
  nodeFs.stream_ops.fsync = ({ nfd }) => {
    nodeFs.tryFSOperation(() => {
      if (CAN_FLUSH_FOLDERS || !fs.fstatSync(nfd).isDirectory()) fs.fsyncSync(nfd);
    });
    return 0;
  };
}

/** As an extension, it is in place before PostgreSQL starts, so crash recovery is flushed too. */
const fsync: Extension = {
  name: 'fsync',
  setup: (_pglite, options: Pick<Runtime, 'preRun'>) =>
    Promise.resolve({ emscriptenOpts: { ...options, preRun: [...options.preRun, passFsyncToNode] } }),
};

/** The exit status by which PGlite unwinds from an ordinary SQL error. */
const SQL_ERROR_STATUS = 100;

const isCrash = (error: unknown) =>
  error instanceof WebAssembly.RuntimeError ||
  (error instanceof Object && 'status' in error && error.status !== SQL_ERROR_STATUS);

const LAST_WORDS = /\b(?:PANIC|FATAL):\s+(.+)/;

/**
 * PostgreSQL aborts when it cannot write its log. PGlite swallows that and calls into the dead program again, which
 * can loop for ever on this thread. So after a crash every statement is refused here, with the cause.
 */
class FailStopPGlite extends PGlite {
  private crashReason: string | undefined;

  watchForCrash(lastWords: () => string | undefined) {
    const runtime = this.Module;
    const step = runtime._PostgresMainLoopOnce;
    runtime._PostgresMainLoopOnce = () => {
      try {
        step();
      } catch (error) {
        if (isCrash(error)) this.crashReason ??= lastWords() ?? reasonOf(error);
        throw error;
      }
    };
    // PGlite steps for as long as input remains, and a dead program takes none.
    const remaining = runtime._pq_buffer_remaining_data;
    runtime._pq_buffer_remaining_data = () => (this.crashReason ? 0 : remaining());
  }

  override execProtocolRawSync(message: Uint8Array) {
    this.refuseIfCrashed();
    const answer = super.execProtocolRawSync(message);
    this.refuseIfCrashed();
    return answer;
  }

  private refuseIfCrashed() {
    if (this.crashReason) throw new Refusal(503, 'database_stopped', { reason: this.crashReason });
  }
}

/** A copy that is only read and then deleted need not be durable. */
export async function openPglite(folder: string, { isDurable = true } = {}): Promise<PGlite> {
  let lastWords: string | undefined;
  const pglite = new FailStopPGlite(folder, {
    // Its own convert a byte at a time, which takes over a second for one photo.
    parsers: { ...TYPE_PARSERS, [types.BYTEA]: (text) => Buffer.from(text.slice(2), 'hex') },
    serializers: { [types.BYTEA]: (bytes: Uint8Array) => `\\x${Buffer.from(bytes).toString('hex')}` },
    ...(isDurable && { startParams: DURABLE_PARAMS, extensions: { fsync } }),
    onStderr(line) {
      lastWords ??= LAST_WORDS.exec(line)?.[1];
      return true;
    },
  });
  await pglite.waitReady;
  pglite.watchForCrash(() => lastWords);
  return pglite;
}
