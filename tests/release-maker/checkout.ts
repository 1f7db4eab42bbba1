import { mkdir, readFile } from 'node:fs/promises';
import path from 'node:path';

export const CHECKOUT = path.resolve(process.env.RELEASE_CHECKOUT);

/** One of the release's own test helpers, which runs the release's own server. */
export const releasedHelper = (name: string) => import(path.join(CHECKOUT, 'tests/support', name));

const { version } = JSON.parse(await readFile(path.join(CHECKOUT, 'package.json'), 'utf8'));
const folder = path.join(import.meta.dirname, `../fixtures/release-${version}`);
await mkdir(folder, { recursive: true });

export const fixture = (name: string) => path.join(folder, name);
