import { readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { ownAppImage } from '#main/app-image.ts';
import { watchingMinimum } from '#main/connection/minimum-version.ts';
import { StateStore } from '#main/state-store.ts';
import { isEntryOn, writeEntry } from '#main/tray/autostart-entry.ts';
import { UrgentWatch } from '#main/tray/urgent-watch.ts';
import { removeFolder, temporaryFolder } from '#tests/support/test-database.ts';

// It sends through Electron's network stack.
const send = vi.hoisted(() => vi.fn());
vi.mock('#main/connection/v1-client.ts', () => ({ send }));

const newState = () =>
  new StateStore({ canSealToken: true, reportFolder: null, isServerLocked: false }, () => {});
const meta = (fields = {}) => ({
  status: 200,
  body: { version: '0.2.0', features: ['findings'], time_zone: 'UTC', support_email: null, ...fields },
});
const NO_ANSWER = { status: null };

describe("the tray's count", () => {
  const total = (total: number) => ({ status: 200, body: { total } });

  function watching(answers) {
    send.mockImplementation(async (_, { path }) => answers[path]);
    const [state, counts] = [newState(), []];
    const connection = { target: { name: 'team', address: 'https://posture.example', token: 'a' } };
    return {
      state,
      counts,
      connection,
      watch: new UrgentWatch(state, connection, (count) => counts.push(count)),
    };
  }

  it.each([
    [meta(), total(3), 3],
    [meta(), total(0), 0],
    [meta(), { status: 401 }, 'signedOut'],
    [meta(), { status: 503, body: { total: 0 } }, 'unreachable'],
    [meta(), { status: 200, body: new Uint8Array() }, 'unreachable'],
    [meta(), NO_ANSWER, 'unreachable'],
    [NO_ANSWER, total(0), 'unreachable'],
    [{ status: 404 }, total(0), 'unsupported'],
    [meta({ features: ['attention'] }), total(0), 'unsupported'],
  ])('is a number only when the server gives one: %#', async (announced, urgent, count) => {
    const { watch, counts } = watching({ '/meta': announced, '/attention/urgent': urgent });
    await watch.look();
    expect(counts).toEqual(['checking', count]);
  });

  it.each([
    ['starting', 'checking'],
    ['lost', 'unreachable'],
    ['failed', 'unreachable'],
    ['unchosen', 'signedOut'],
  ])('is unknown while the server is %s', async (status, count) => {
    const { watch, counts, state, connection } = watching({});
    connection.target = null;
    state.update({ server: { status } });
    await watch.look();
    expect(counts).toEqual([count]);
  });

  it('ignores an answer that arrives after a sign-out', async () => {
    const { watch, counts, connection } = watching({ '/meta': meta(), '/attention/urgent': total(0) });
    const late = watch.look();
    connection.target = null;
    await Promise.all([watch.look(), late]);
    expect(counts).toEqual(['checking', 'signedOut']);
  });

  it('appears once the server has been upgraded, and only ever reads', async () => {
    const answers = { '/meta': { status: 404 }, '/attention/urgent': total(2) };
    const { watch, counts } = watching(answers);
    await watch.look();
    answers['/meta'] = meta();
    await watch.look();
    expect(counts).toEqual(['checking', 'unsupported', 2]);
    expect(new Set(send.mock.calls.map(([, { method }]) => method))).toEqual(new Set(['GET']));
  });
});

describe('a start at login on Linux', () => {
  it('quotes its command, and follows the desktop’s own switch', async () => {
    const folder = await temporaryFolder();
    onTestFinished(() => removeFolder(folder));
    const file = path.join(folder, 'autostart', 'app.desktop');
    expect(await isEntryOn(file)).toBe(false);

    await writeEntry(file, ['/opt/Hotel Posture/app', 'a"b$c\\d%f\n', '--hidden']);
    const entry = await readFile(file, 'utf8');
    expect(entry).toContain(String.raw`Exec="/opt/Hotel Posture/app" "a\\"b\\$c\\\\d%%f\n" "--hidden"`);
    expect(await isEntryOn(file)).toBe(true);

    await writeFile(file, `${entry}Hidden=true\n`);
    expect(await isEntryOn(file)).toBe(false);
    await writeEntry(file, ['/home/ada/100%/app']);
    expect(await readFile(file, 'utf8')).toMatch(/^Exec="\/bin\/sh" .+ "\/home\/ada\/100%%\/app"$/m);
    await writeEntry(file, null);
    await expect(readFile(file)).rejects.toThrow('ENOENT');
  });

  it('names the AppImage that the app runs from, and no other', () => {
    const variables = { APPIMAGE: '/home/ada/Posture.AppImage', APPDIR: '/tmp/.mount_1' };
    expect(ownAppImage('/tmp/.mount_1/hotel-posture', variables)).toBe(variables.APPIMAGE);
    expect(ownAppImage('/opt/hotel-posture', variables)).toBeUndefined();
  });
});

describe('an app below the minimum', () => {
  const url = 'https://it.example.com/app';
  const outdated = { version: '0.2.0', minimum: '0.3.0', url };
  const needing = (version: string) => meta({ minimum_app: { version, download_url: url } });

  function connected() {
    const state = newState();
    state.update({ serverAddress: 'https://posture.example' });
    const request = watchingMinimum('0.2.0', state, async ({ body }) => body);
    async function hear(path: string, answer) {
      await request({ method: 'GET', path, body: answer });
      return state.current.outdatedApp;
    }
    return { state, hear };
  }

  it('learns so from the announcement or a refusal, until the minimum is lowered', async () => {
    const { hear } = connected();
    expect(await hear('/meta', needing('0.3.0'))).toEqual(outdated);
    expect(await hear('/meta', NO_ANSWER)).toEqual(outdated);
    expect(await hear('/meta', needing('0.2.0'))).toBeNull();
    expect(await hear('/users', { status: 403, body: { code: 'admins_only' } })).toBeNull();
    expect(await hear('/users', { status: 403, body: { code: 'app_too_old', values: outdated } })).toEqual(
      outdated,
    );
  });

  it('is free again on leaving that server', async () => {
    const { state, hear } = connected();
    await hear('/meta', needing('0.3.0'));
    const late = hear('/meta', needing('0.3.0'));
    state.update({ serverAddress: null });
    expect(await late).toBeNull();
  });
});
