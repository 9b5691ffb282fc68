import { existsSync } from 'node:fs';
import { mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { toDotPath } from 'zod/v4/core';
import english from 'zod/v4/locales/en.js';
import * as z from 'zod/mini';
import { UsageError, WorkError } from '../errors';

z.config(english());

function checked<Schema extends z.ZodMiniType>(file: string, schema: Schema, value: unknown): z.infer<Schema> {
  if (Number((value as { version?: unknown } | null)?.version) > 1) {
    throw new UsageError(`${file} is from a later Portwright. Update Portwright to read it.`);
  }
  const result = z.safeParse(schema, value);
  if (result.success) return result.data;
  const issues = result.error.issues.map((issue) => `${toDotPath(issue.path) || 'the top'}: ${issue.message}`);
  throw new UsageError(`${file} is not valid. Correct ${issues.join('; ')}`);
}

/** Reads a versioned file that users may edit. A missing one has its defaults. */
export async function readJsonFile<Schema extends z.ZodMiniType>(
  file: string,
  schema: Schema,
): Promise<z.infer<Schema>> {
  const text = existsSync(file) ? new TextDecoder().decode(await readFile(file)) : '{ "version": 1 }';
  try {
    return checked(file, schema, JSON.parse(text));
  } catch (error) {
    throw error instanceof SyntaxError
      ? new UsageError(`${file} is not valid JSON: ${error.message}. Correct it, or delete it.`)
      : error;
  }
}

export async function writeJsonFile<Schema extends z.ZodMiniType>(
  file: string,
  schema: Schema,
  value: z.infer<Schema>,
): Promise<void> {
  const text = `${JSON.stringify(checked(file, schema, value), null, 2)}\n`;
  const partial = `${file}.${process.pid}`;
  try {
    await mkdir(path.dirname(file), { recursive: true });
    await writeFile(partial, text, { flush: true });
    await rename(partial, file);
  } catch (error) {
    if (existsSync(partial)) await rm(partial);
    throw new WorkError(`${file} was not written, and is as it was: ${(error as Error).message}`);
  }
}
