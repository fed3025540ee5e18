import type { ParseArgsConfig } from 'node:util';

export interface CommandInput {
  /** As many as `operands` names. */
  operands: string[];
  flags: Record<string, string | boolean | undefined>;
}

export interface Command {
  summary: string;
  /** Names of the required operands, for the help text. */
  operands?: string[];
  flags?: Record<string, NonNullable<ParseArgsConfig['options']>[string] & { help: string }>;
  /** Throw `OperatorError` or `RequestError` for a one-line message and exit code 1. */
  run(input: CommandInput): Promise<void>;
}
