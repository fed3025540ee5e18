import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { promisify } from 'node:util';
import type { Dialect } from '@/lib/db/database';
import { DIALECTS, readMigrations, schemaFor } from './prisma-schema';

async function generateClient(dialect: Dialect): Promise<void> {
  const file = `prisma/generated/${dialect}.prisma`;
  const schema = schemaFor(dialect);
  const isCurrent = existsSync(file) && readFileSync(file, 'utf8') === schema;
  if (isCurrent && existsSync(`lib/db/generated/${dialect}/client.ts`)) return;
  writeFileSync(file, schema);
  // Generating never runs the native schema engine. Naming any existing file keeps Prisma from downloading it.
  const env = { ...process.env, PRISMA_SCHEMA_ENGINE_BINARY: process.execPath, CHECKPOINT_DISABLE: '1' };
  try {
    await promisify(execFile)(process.execPath, ['node_modules/prisma/build/index.js', 'generate', '--schema', file], {
      env,
    });
  } catch (error) {
    rmSync(file);
    throw error;
  }
}

/** Writes both Prisma clients, and the migrations as a module so that the built server needs no files beside it. */
export async function generateDatabase(): Promise<void> {
  mkdirSync('prisma/generated', { recursive: true });
  mkdirSync('lib/db/generated', { recursive: true });
  writeFileSync('lib/db/generated/migrations.ts', `export const migrations = ${JSON.stringify(readMigrations())};\n`);
  await Promise.all(DIALECTS.map(generateClient));
}
