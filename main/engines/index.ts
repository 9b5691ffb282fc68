import { UsageError, WorkError } from '../errors';
import type { JobContext } from '../jobs/context';
import type { Translate } from '../port/generate';
import { TARGET_NAMES } from '../translate';
import { isCFamily, languageOf } from '../translate/languages';
import type { Edit, Note, Target } from '../translate/types';
import { adopt, plain } from './adopt';
import { hipifyClang, hipifyPerl } from './hipify';
import { locate } from './locate';
import { clacc, intelScript } from './openacc';
import { syclomatic } from './syclomatic';
import type { Engine, EngineInfo } from './types';
import { inWorkshop } from './workshop';

export type { EngineInfo };

const ENGINES = [syclomatic, hipifyPerl, hipifyClang, clacc, intelScript];
const HEADER_FOLDER = 'portwright-engine';

export function listEngines({ signal }: JobContext): Promise<EngineInfo[]> {
  return Promise.all(
    ENGINES.map(async (engine) => {
      const { id, name, target } = engine;
      try {
        await locate(engine, signal);
        return { id, name, target, available: true };
      } catch (error) {
        if (!(error instanceof WorkError)) throw error;
        return { id, name, target, available: false, problem: error.message };
      }
    }),
  );
}

/** By its id, or by the name of its program. */
function engineNamed(name: string, target: Target): Engine {
  const suitable = ENGINES.filter((engine) => engine.target === target);
  const found = suitable.find(({ id, programs }) => [id, ...programs].includes(name.toLowerCase()));
  if (found) return found;
  const choices = ['built-in', ...suitable.map(({ id }) => id)].join(', ');
  throw new UsageError(`"${name}" is no engine that ports to ${TARGET_NAMES[target].to}. Choose from: ${choices}.`);
}

/** An outside translator in the place of the built-in one. It works on a copy of the source. */
export async function engineTranslator(name: string, target: Target, context: JobContext): Promise<Translate> {
  const engine = engineNamed(name, target);
  const located = await locate(engine, context.signal);
  return async (project, { sources, includeFolders }) => {
    const isCode = (file: string): boolean => isCFamily(languageOf(file)) || languageOf(file) === 'fortran';
    const texts = new Map([...project.texts].flatMap(([file, text]) => (isCode(file) ? [[file, plain(text)]] : [])));
    const { outputs, headers = new Map<string, string>() } = await inWorkshop(located, context, (workshop) =>
      engine.translate({ texts, sources, includeFolders }, workshop),
    );
    const edits = new Map<string, Edit[]>();
    const notes: Note[][] = [];
    for (const file of texts.keys()) {
      const adopted = adopt(project, file, engine.name, outputs.get(file) ?? { warnings: [] });
      edits.set(file, adopted.edits);
      notes.push(adopted.notes);
    }
    const added = new Map(
      Array.from(headers, ([file, text]) => [`${HEADER_FOLDER}/${file}`, Buffer.from(text).toString('latin1')]),
    );
    return { edits, notes: notes.flat(), added, includeFolders: added.size > 0 ? [HEADER_FOLDER] : [] };
  };
}
