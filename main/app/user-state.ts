import fs from 'node:fs';
import * as z from 'zod/mini';
import { writeAtomically } from '../port/files';

const folders = z.object({ source: z.string(), port: z.optional(z.string()) });

const schema = z.looseObject({
  version: z.literal(1),
  recent: z.array(folders),
  /** The project that was open when the app last closed. */
  open: z.optional(folders),
  /** Real paths of the folders whose code may be run. */
  trusted: z.array(z.string()),
  /** A checkout of oneAPI-samples. */
  checkout: z.optional(z.string()),
  window: z.optional(z.object({ width: z.number(), height: z.number(), maximized: z.boolean() })),
});

type Data = z.infer<typeof schema>;

/** What the app remembers between starts. Losing it loses no work, so a damaged or unwritable file is passed over. */
export class UserState {
  data: Data = { version: 1, recent: [], trusted: [] };

  constructor(private readonly file: string) {
    try {
      this.data = schema.parse(JSON.parse(fs.readFileSync(file, 'utf8')));
    } catch (error) {
      if (fs.existsSync(file)) console.error(`Ignoring ${file}: ${(error as Error).message}`);
    }
  }

  update(changes: Partial<Data>): void {
    this.data = { ...this.data, ...changes };
    try {
      writeAtomically(this.file, `${JSON.stringify(this.data, null, 2)}\n`);
    } catch (error) {
      console.error(`Could not write ${this.file}: ${(error as Error).message}`);
    }
  }
}
