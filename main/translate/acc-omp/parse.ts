import { LIMITS } from '../loops/limits';
import { joined, named, NOTHING } from '../loops/lists';
import { wordSet } from '../syntax/spans';
import { Blocked } from './notes';

export interface AccClause {
  /** In lower case, with older spellings replaced. */
  name: string;
  /** What stands ahead of a colon: a reduction operator, `readonly`, `force` and so on. */
  modifier: string;
  items: readonly string[];
}

/** Sites that have the same text share one. */
export interface AccDirective {
  /** Such as `parallel loop` or `end data`. */
  name: string;
  /** The list that follows `wait`, `routine` or `cache`. */
  argument: readonly string[];
  clauses: readonly AccClause[];
  /** The compute construct that it opens, alone or with `loop`. */
  compute: string | undefined;
  isLoop: boolean;
}

const DATA = 'copy copyin copyout create no_create present deviceptr attach';
const COMPUTE = `${DATA} async wait num_gangs num_workers vector_length device_type if self default private firstprivate reduction`;
const LOOP = 'collapse gang worker vector seq independent auto tile device_type private reduction';
const DEVICE = 'device_type device_num if';

const CLAUSES = new Map(
  Object.entries({
    parallel: COMPUTE,
    serial: COMPUTE,
    kernels: COMPUTE,
    'parallel loop': `${COMPUTE} ${LOOP}`,
    'serial loop': `${COMPUTE} ${LOOP}`,
    'kernels loop': `${COMPUTE} ${LOOP}`,
    loop: LOOP,
    data: `${DATA} if async wait device_type default`,
    'enter data': 'if async wait copyin create attach',
    'exit data': 'if async wait copyout delete detach finalize',
    host_data: 'use_device if if_present',
    update: 'async wait device_type if if_present self device',
    wait: 'async if',
    atomic: 'read write update capture if',
    routine: 'gang worker vector seq bind device_type nohost',
    declare: `${DATA} device_resident link`,
    cache: '',
    init: DEVICE,
    shutdown: DEVICE,
    set: `${DEVICE} default_async`,
  }).map(([name, clauses]) => [name, wordSet(clauses)]),
);

const NEEDS_LIST =
  wordSet(`${DATA} num_gangs num_workers vector_length device_type if default private firstprivate reduction collapse tile
  delete detach use_device device bind device_resident link device_num default_async`);
const COMPUTE_CONSTRUCTS = ['parallel', 'serial', 'kernels'];
const CLOSED = wordSet('parallel serial kernels loop data host_data atomic');
const OLD_SPELLINGS: Record<string, string> = { __proto__: null as never, host: 'self', dtype: 'device_type' };
const NAME = /^\s*(end\s*)?((?:parallel|serial|kernels)(?:\s*loop)?|(?:enter|exit)\s*data|[a-z_]+)(?!\w)/i;
const CLAUSE_NAME = /[\s,]*([a-z_]\w*)\s*/iy;
const MODIFIER = /^\s*(\w+(?:\s*,\s*\w+)*|\.\w+\.|[-+*&|^]+)\s*:(?!:)/;
const OPERATORS = wordSet('+ - * & | ^ && || max min iand ior ieor .and. .or. .eqv. .neqv.');

const malformed = (message: string): Blocked => new Blocked(message, 'acc-malformed');

export class UnknownClause extends Blocked {
  constructor(
    readonly word: string,
    directive: string,
  ) {
    super(`\`${word}\` is not a clause of \`${directive}\`.`, 'acc-malformed');
  }
}

/** The items of the list that opens at `open`, and where it ends. */
function readList(text: string, open: number): [string[], number] {
  const items: string[] = [];
  const closers: string[] = [];
  for (let [at, from] = [open, open + 1]; at < text.length; at++) {
    const character = text[at];
    if (character === '(' || character === '[') closers.push(character === '(' ? ')' : ']');
    else if ((character === ')' || character === ']') && closers.pop() !== character) break;
    if (closers.length > 0 && (closers.length > 1 || character !== ',')) continue;
    items.push(text.slice(from, at).trim().replace(/\s+/g, ' '));
    from = at + 1;
    if (closers.length === 0) return [items, from];
  }
  throw malformed('Its brackets do not match.');
}

function readClause(written: string, items: string[], directive: string): AccClause {
  const word = written.toLowerCase();
  const name = OLD_SPELLINGS[word] ?? word.replace(/^(?:present_or_|p)(?=copy|create)/, '');
  if (!CLAUSES.get(directive)!.has(name)) throw new UnknownClause(written, directive);
  const modifier = items.length > 0 && name !== 'if' ? MODIFIER.exec(items[0]) : null;
  if (modifier) items[0] = items[0].slice(modifier[0].length).trim();
  // NVIDIA's compilers take a comma after the last item.
  if (items.length > 1 && items.at(-1) === '') items.pop();
  const needsList = NEEDS_LIST.has(name) || (name === 'self' && directive === 'update');
  if (items.includes('') || (needsList && items.length === 0))
    throw malformed(`The list of \`${word}\` is empty or has a gap.`);
  if (name === 'reduction' && !OPERATORS.has(modifier?.[1].toLowerCase() ?? ''))
    throw malformed('Its reduction has no known operator.');
  return { name, modifier: modifier?.[1].toLowerCase() ?? '', items };
}

/** Reads what follows `acc`. Throws `Blocked` if it is not OpenACC. */
export function parseDirective(text: string): AccDirective {
  // NVIDIA's compiler takes `end parallel do` for `end parallel loop`.
  const head = NAME.exec(text.replace(/^(\s*end\s*parallel\s+)do\s*$/i, '$1loop'));
  const name =
    head?.[2]
      .toLowerCase()
      .replace(/\s*(loop|data)$/, (whole, word, at) => (at > 0 && !head[2].includes('_') ? ` ${word}` : whole)) ?? '';
  if (!head || !CLAUSES.has(name) || (head[1] && !CLOSED.has(name.split(' ')[0]))) {
    throw malformed(`\`${text.trim().slice(0, 40)}\` is not an OpenACC directive.`);
  }
  const clauses: AccClause[] = [];
  let argument: string[] = [];
  let at = head[0].length;
  while (/\s/.test(text[at] ?? '')) at++;
  if (text[at] === '(' && /^(?:wait|routine|cache)$/.test(name)) [argument, at] = readList(text, at);
  let isForOtherDevice = false;
  while (/[^\s,;]/.test(text.slice(at))) {
    CLAUSE_NAME.lastIndex = at;
    const word = CLAUSE_NAME.exec(text)?.[1];
    if (!word) throw malformed(`\`${text.slice(at).trim().slice(0, 40)}\` is not a clause.`);
    let items: string[] = [];
    at = CLAUSE_NAME.lastIndex;
    if (text[at] === '(') [items, at] = readList(text, at);
    const clause = readClause(word, items, name);
    // Clauses after `device_type` tune one kind of device. Only those that make a loop serial change results.
    if (clause.name === 'device_type' && !/^(?:init|shutdown|set)$/.test(name)) isForOtherDevice = true;
    else if (
      !isForOtherDevice ||
      !/^(?:gang|worker|vector|collapse|tile|independent|num_\w+|vector_length)$/.test(clause.name)
    )
      clauses.push(clause);
  }
  if (clauses.reduce((count, { items }) => count + items.length, 0) > LIMITS.itemsInDirective) {
    throw new Blocked(`It lists more than ${LIMITS.itemsInDirective} items.`, 'acc-limit');
  }
  const isEnd = head[1] !== undefined;
  const compute = isEnd ? undefined : COMPUTE_CONSTRUCTS.find((kind) => name.startsWith(kind));
  return { name: isEnd ? `end ${name}` : name, argument, clauses, compute, isLoop: !isEnd && name.endsWith('loop') };
}

export function clauseOf({ clauses }: AccDirective, name: string): AccClause | undefined {
  return named(clauses, name);
}

export function itemsOf({ clauses }: AccDirective, name: string): readonly string[] {
  let items: readonly string[] = NOTHING;
  for (let at = 0; at < clauses.length; at++) if (clauses[at].name === name) items = joined(items, clauses[at].items);
  return items;
}

/** Whether a clause has the one argument `1`. */
export function isOne(directive: AccDirective, name: string): boolean {
  const items = itemsOf(directive, name);
  return items.length === 1 && items[0] === '1';
}
