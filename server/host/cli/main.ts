import { parseArgs } from 'node:util';
import { Failure, reasonOf } from '#server/platform/problems/failure.ts';
import { readSettings } from '#server/platform/settings/settings.ts';
import { VERSION } from '#server/platform/version.ts';
import { admin } from './admin.ts';
import { backup, restore } from './backup.ts';
import type { Command } from './command.ts';
import { rotate } from './rotate-key.ts';
import { serve } from './serve.ts';

const COMMANDS: Command[] = [serve, admin, backup, restore, rotate];

const OPTIONS = {
  data: { type: 'string' },
  host: { type: 'string' },
  port: { type: 'string' },
  demo: { type: 'boolean' },
  help: { type: 'boolean', short: 'h' },
  version: { type: 'boolean', short: 'v' },
} as const;

const FLAG_USAGE = { data: '[--data DIR]', host: '[--host H]', port: '[--port N]', demo: '[--demo]' };

const usageOf = ({ name, operand, flags, summary }: Command) =>
  [
    `  ${['hotel-posture', name, operand, ...flags.map((flag) => FLAG_USAGE[flag])].filter(Boolean).join(' ')}`,
    ...summary.split('\n'),
  ].join('\n      ');

const USAGE = [
  'Usage:',
  '  hotel-posture [--demo]\n      Open the desktop app.',
  ...COMMANDS.map(usageOf),
].join('\n');

class UsageError extends Error {}

function parse(args: string[]) {
  try {
    return parseArgs({ args, options: OPTIONS, allowPositionals: true });
  } catch (error) {
    throw new UsageError(reasonOf(error));
  }
}

async function main(args: string[]) {
  const { values, positionals } = parse(args);
  if (values.help) return console.log(USAGE);
  if (values.version) return console.log(VERSION);

  const [name, ...operands] = positionals;
  const command = COMMANDS.find((known) => known.name === name);
  if (!command) throw new UsageError(name ? `There is no command "${name}".` : 'Name a command.');

  const foreign = Object.keys(values).find((flag) => !command.flags.some((own) => own === flag));
  if (foreign) throw new UsageError(`"${command.name}" does not take --${foreign}.`);
  if (operands.length !== (command.operand ? 1 : 0)) {
    throw new UsageError(
      `"${command.name}" takes ${command.operand ? `one ${command.operand}` : 'only flags'}.`,
    );
  }
  await command.run(readSettings(process.env, values), operands[0] ?? '');
}

main(process.argv.slice(2)).catch((error: unknown) => {
  if (error instanceof UsageError) console.error(`${error.message}\n\n${USAGE}`);
  else if (error instanceof Failure) console.error(error.message);
  else console.error(error instanceof Error ? error.stack : error);
  process.exit(error instanceof UsageError ? 2 : 1);
});
