import * as z from 'zod/mini';

const text = z.string().check(z.minLength(1));
const amount = z.number().check(z.gte(0));
const variables = z.record(z.string().check(z.regex(/^[A-Za-z_][\w.:-]*$/)), z.string());
const pattern = text.check(z.refine(isPattern, 'not a regular expression'));

function isPattern(source: string): boolean {
  try {
    return Boolean(new RegExp(source));
  } catch {
    return false;
  }
}

const buildSettings = z.partial(
  z.strictObject({
    toolchain: text,
    host: text,
    target: text,
    /** CMake cache variables or Make variables. */
    defines: variables,
    /** Options for an autotools project's `configure`. */
    configure: z.array(text),
    /** A shell command that replaces Make and CMake. */
    command: text,
  }),
);

const tolerance = { relative: amount, absolute: amount };

const comparison = z.partial(
  z.strictObject({
    ...tolerance,
    /** Lines to set aside, besides timings and device names. */
    ignore: z.array(pattern),
    /** Lines to compare even though they look like timings or device names. */
    keep: z.array(pattern),
    /** Lines may come in any order, as from several MPI ranks. */
    anyOrder: z.boolean(),
    /** The output must hold this. */
    pass: pattern,
    /** The output must not hold this. */
    fail: pattern,
    /** Other tolerances for the numbers on lines that match. */
    values: z.array(z.partial(z.strictObject({ pattern, ...tolerance }), { relative: true, absolute: true })),
    /** Written files to leave out, by their path below the working directory. */
    ignoreFiles: z.array(pattern),
    /** A shell command that gets two binary files as $1 (reference) and $2 (port), and exits 0 if they agree. */
    binaryCommand: text,
  }),
);

const reference = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.literal('original') }),
  z.strictObject({ kind: z.literal('saved'), file: text }),
  z.strictObject({ kind: z.literal('test'), command: text }),
  /** Another implementation, such as a CPU version. */
  z.strictObject({ kind: z.literal('folder'), folder: text, program: z.optional(text) }),
]);

const runOptions = z.partial(
  z.strictObject({
    program: text,
    /** Relative to the port's root. */
    directory: text,
    args: z.array(z.string()),
    env: variables,
    /** Such as `mpirun -n 2`. */
    launcher: text,
    /** A file for standard input, relative to the working directory. */
    input: text,
    /** In seconds. */
    timeLimit: z.number().check(z.gt(0)),
    reference,
    compare: comparison,
  }),
);

export const settingsSchema = z.strictObject({
  version: z.literal(1),
  port: z._default(buildSettings, {}),
  original: z._default(buildSettings, {}),
  runs: z._default(z.array(z.extend(runOptions, { name: text })), []),
});

export type Settings = z.infer<typeof settingsSchema>;
export type BuildSettings = Settings['port'];
export type NamedRun = Settings['runs'][number];
export type Reference = z.infer<typeof reference>;
export type Comparison = z.infer<typeof comparison>;
