// The names whose calls draw a random number: the C library's, variables of <random>'s types, and what wraps them.
import type { ProjectIndex } from '../../cuda/project-index';
import type { Region } from '../../cuda/source-file';
import type { FunctionOutline } from '../../syntax/outline';
import { NONE } from '../../syntax/tokens';
import { WordTable } from '../../syntax/word-table';

const FROM_C = ['rand', 'rand_r', 'random', 'drand48', 'lrand48', 'mrand48'];
const FROM_RANDOM = [
  ...['mt19937', 'mt19937_64', 'minstd_rand', 'minstd_rand0', 'default_random_engine'],
  ...'uniform_int uniform_real normal lognormal bernoulli binomial poisson exponential gamma discrete'
    .split(' ')
    .map((kind) => `${kind}_distribution`),
];
const DEEPEST_WRAPPER = 3;

function isPlainFunction({ tokens }: Region, { name, nameIndex, inClass }: FunctionOutline): boolean {
  return !inClass && name !== 'main' && !/^(void|&|::)$/.test(tokens.at(nameIndex - 1));
}

/** The variable that a type's name declares, or else the macro or function that holds a call. */
function drawingNameAt(region: Region, at: number): string | undefined {
  const { tokens } = region;
  if (FROM_RANDOM.includes(tokens.at(at))) {
    const last = tokens.at(at + 1) === '<' ? tokens.closingAngle(at + 1) : at;
    return last !== NONE && tokens.isName(last + 1) ? tokens.at(last + 1) : undefined;
  }
  if (tokens.at(at + 1) !== '(') return undefined;
  const owner = region.functionAt(at);
  if (!owner) return region.macro?.name;
  return isPlainFunction(region, owner) ? owner.name : undefined;
}

export function drawingNames(index: ProjectIndex): Set<string> {
  const names = new Set(FROM_C);
  // A generator of the project's own shows only in its name.
  for (const [name, [{ region, outline }]] of index.functions)
    if (/rand/i.test(name) && isPlainFunction(region, outline)) names.add(name);
  let sought = [...names, ...FROM_RANDOM].filter((word) => index.vocabulary.find(word) !== NONE);
  for (let depth = 0; depth < DEEPEST_WRAPPER && sought.length > 0; depth++) {
    const table = new WordTable(
      index.vocabulary,
      sought.map((word) => [word, true]),
    );
    sought = [];
    for (const file of index.files)
      for (const region of file.regions)
        table.visit(region.tokens, region, (at) => {
          const name = drawingNameAt(region, at);
          if (name && names.size < names.add(name).size) sought.push(name);
        });
  }
  return names;
}
