import * as z from 'zod/mini';

const text = z.string().check(z.minLength(1));
const id = z.string().check(z.regex(/^\w[\w.+-]*$/, 'use letters, digits, dots and dashes'));

const environmentSource = z.partial(
  z.strictObject({
    /** Arguments of `module load`. */
    modules: z.array(text),
    /** The prefix of a conda environment. */
    conda: text,
    /** A script to source, such as setvars.sh. */
    script: text,
    scriptArgs: z.array(z.string()),
    /** An Apptainer or Singularity image; everything else then applies inside it. */
    image: text,
    /** Installation prefixes of compilers and libraries. */
    prefixes: z.array(text),
    variables: z.record(z.string().check(z.regex(/^[A-Za-z_]\w*$/)), z.string()),
  }),
);

const profile = z.extend(environmentSource, {
  id,
  /** The compiler's name or path: icpx, clang++, acpp, hipcc, nvcc, g++, CC. */
  compiler: text,
  /** The host that has it; this machine by default. */
  host: z.optional(id),
});

/** Where an outside translator is. */
const engine = z.extend(environmentSource, { id, program: z.optional(text) });

const slurm = z.partial(
  z.strictObject({
    account: text,
    partition: text,
    /** As `--gpus` takes it: `1`, `a100:2`. */
    gpus: text,
    /** As `--time` takes it. */
    time: text,
    /** More arguments for `sbatch` and `srun`. */
    options: z.array(text),
  }),
);

const host = z.strictObject({
  id,
  /** A destination for the user's own `ssh`; absent for Slurm on this machine. */
  ssh: z.optional(text.check(z.regex(/^[^-]/, 'must not start with a dash'))),
  sshOptions: z.optional(z.array(text)),
  /** Where copies of projects go on that host. */
  folder: z.optional(text),
  slurm: z.optional(slurm),
});

/** The user's own toolchain profiles and hosts. */
export const configSchema = z.strictObject({
  version: z.literal(1),
  profiles: z._default(z.array(profile), []),
  hosts: z._default(z.array(host), []),
  engines: z.optional(z.array(engine)),
});

export type Config = z.infer<typeof configSchema>;
export type EnvironmentSource = z.infer<typeof environmentSource>;
export type Profile = z.infer<typeof profile>;
export type HostSettings = z.infer<typeof host>;
export type SlurmSettings = z.infer<typeof slurm>;
