#!/usr/bin/env node
import { existsSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { isRequestError, OperatorError } from '@/lib/common/errors';
import { version } from '@/package.json';
import type { Command, CommandInput } from './command';
import { commands } from './commands';

function usageOf(name: string, { summary, operands = [], flags = {} }: Command): string {
  const lines = [`  ${[name, ...operands.map((operand) => `<${operand}>`)].join(' ').padEnd(28)}${summary}`];
  for (const [flag, { type, help }] of Object.entries(flags)) {
    lines.push(`      ${`--${flag}${type === 'string' ? ' <value>' : ''}`.padEnd(24)}${help}`);
  }
  return lines.join('\n');
}

async function printHelp(): Promise<void> {
  console.log('Usage: footfall <command>\n');
  for (const [name, load] of Object.entries(commands)) console.log(usageOf(name, (await load()).command));
  console.log(`  ${'--help, --version'}\n\nSettings come from the environment or ./.env: see docs/settings.md.`);
}

function readInput(name: string, command: Command, args: string[]): CommandInput {
  let parsed;
  try {
    parsed = parseArgs({ args, options: command.flags, allowPositionals: true });
  } catch (error) {
    throw new OperatorError(`${(error as Error).message.split(/\.\s/)[0]}. See footfall ${name} --help.`);
  }
  const operands = command.operands ?? [];
  if (parsed.positionals.length !== operands.length) {
    throw new OperatorError(`Usage: footfall ${[name, ...operands.map((operand) => `<${operand}>`)].join(' ')}`);
  }
  return { operands: parsed.positionals, flags: parsed.values as CommandInput['flags'] };
}

async function main([name, ...args]: string[]): Promise<void> {
  if (name === '--version' || name === '-v') return console.log(version);
  if (!name || ['--help', '-h', 'help'].includes(name)) return printHelp();
  const load = Object.hasOwn(commands, name) ? commands[name] : undefined;
  if (!load) throw new OperatorError(`There is no command "${name}". See footfall --help.`);
  const { command } = await load();
  if (args.includes('--help') || args.includes('-h')) return console.log(usageOf(name, command));
  if (existsSync('.env')) process.loadEnvFile('.env');
  await command.run(readInput(name, command, args));
}

try {
  await main(process.argv.slice(2));
} catch (error) {
  if (!(error instanceof OperatorError || isRequestError(error))) throw error;
  console.error(`footfall: ${error.message}`);
  process.exit(1);
}
