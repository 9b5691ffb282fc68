// For a project that was written for the CPU:
//   model = Net()          ->  model = on_device(Net())
//   for x, y in loader:    ->  for x, y in loader:
//                                  x, y = on_device(x), on_device(y)
//   out.numpy()            ->  out.cpu().numpy()
import { addTo } from '../../lists';
import { indentAt, lineEndOf } from '../syntax/lines';
import { contentOf, dottedAt, nextStop, type PythonCode, type PythonToken, type Statement } from '../syntax/python';
import { forEachName, type Script } from './script';

const MAKES_TENSOR =
  /^torch\.(?:tensor|as_tensor|from_numpy|(?:Float|Double|Long|Int|Bool)?Tensor|zeros|ones|full|empty|eye|arange|linspace|logspace|rand|randn|randint|randperm|normal|load)$/;
const MAKES_MODEL =
  /^(?:torch\.nn\.(?!Parameter|(?:Distributed)?DataParallel)[A-Z]\w*|torchvision\.models\.(?:\w+\.)?[a-z]\w*|torch\.(?:jit|hub)\.load|transformers\.\w*(?:Model|For[A-Z])\w*\.from_pretrained)$/;
const LOADER = /loader|(?:^|_)dl$|^batches$/i;

const wordsOf = ({ tokens }: Script, { from, to }: Pick<Statement, 'from' | 'to'>): string[] =>
  tokens.slice(from, to).map(({ text }) => text);

/** The project's subclasses of a class, through any number of steps. */
function subclassesOf(base: RegExp, scripts: Script[]): Set<string> {
  const children = new Map<string, string[]>();
  for (const script of scripts) {
    for (const statement of script.statements.filter(({ from }) => script.tokens[from].text === 'class')) {
      const [, name, ...bases] = wordsOf(script, statement);
      for (const parent of bases) addTo(children, base.test(parent) ? '' : parent, name);
    }
  }
  const found = new Set(children.get(''));
  for (const name of found) for (const child of children.get(name) ?? []) found.add(child);
  return found;
}

class Placer {
  /** What goes into a data set stays on the CPU, where its loader's workers read it. */
  private readonly forDatasets = new Set<string>();
  private readonly loaders = new Set<string>();

  constructor(
    private readonly script: Script,
    private readonly models: ReadonlySet<string>,
    private readonly datasets: ReadonlySet<string>,
  ) {}

  place(): void {
    const { script } = this;
    const { tokens, statements } = script;
    for (const statement of statements.toReversed()) {
      const words = wordsOf(script, statement);
      const equals = words.indexOf('=');
      if (words.includes('DataLoader') && equals > 0) this.loaders.add(words[equals - 1]);
      const makesDataset = words.some((word, at) => this.isDataset(word) && words[at + 1] === '(');
      if (makesDataset || (equals === 1 && this.forDatasets.has(words[0])))
        for (const word of words.filter((one, at) => /^\w/.test(one) && words[at + 1] !== '.'))
          this.forDatasets.add(word);
    }
    const classes = new Map<Statement | undefined, string | undefined>();
    statements.forEach((statement, at) => {
      const { from, to, parent } = statement;
      const owner = tokens[from].text === 'class' ? tokens[from + 1].text : classes.get(parent);
      classes.set(statement, owner);
      if (this.datasets.has(owner!) || /^(?:import|from|class|def)$/.test(tokens[from].text)) return;
      this.placeValues({ tokens: tokens.slice(from, to + 1) }, from, this.models.has(owner!));
      if (tokens[from].text === 'for' && statements[at + 1]?.parent === statement)
        this.placeBatch(statement, statements[at + 1]);
    });
    for (const field of script.codes.slice(1)) this.placeValues(field, 0, false);
    if (script.edits.size > 0) script.noteImport('xpu-placement', 'torch');
  }

  private isDataset(name: string): boolean {
    return /^(?:TensorDataset|DataLoader|Subset)$/.test(name) || this.datasets.has(name);
  }

  /** A model's layers move with the model. `code` is one statement or one field of an f-string. */
  private placeValues(code: PythonCode, shift: number, isInModel: boolean): void {
    const { script } = this;
    const { tokens } = code;
    const isData = tokens[1]?.text === '=' && this.forDatasets.has(tokens[0].text);
    let reached = 0;
    forEachName(code, (first, last, words) => {
      const close = tokens[last + 1].text === '(' ? tokens[last + 1].partner! - shift : Infinity;
      if (first < reached || close >= tokens.length - 1) return;
      const name = script.fullName(words);
      const isModel = !isInModel && (MAKES_MODEL.test(name) || this.models.has(words.at(-1)!));
      const isPlaced = isModel || (MAKES_TENSOR.test(name) && !isData);
      if (isPlaced || this.isDataset(words.at(-1)!)) reached = close;
      if (!isPlaced) return;
      this.insert(tokens[first].start, `${script.use('on_device')}(`);
      this.insert(tokens[close].end, ')');
    });
  }

  private insert(at: number, text: string): void {
    this.script.edits.insert(at, text, 'xpu-placement');
  }

  private placeBatch({ from, to }: Statement, body: Statement): void {
    const { script } = this;
    const { tokens, text } = script;
    const keyword = nextStop(tokens, from, ['in']);
    const source = wordsOf(script, { from: keyword + 1, to });
    const isLoader = (word: string, at: number): boolean =>
      (this.loaders.has(word) || LOADER.test(word)) && source[at + 1] !== '.';
    if (!source.some(isLoader) || source.includes('range')) return;
    const targets = tokens.slice(from + 1, keyword).filter(({ kind }) => kind === 'name');
    const names = targets
      .slice(Number(source.includes('enumerate')))
      .flatMap((name) => (name.text === '_' ? [] : name.text));
    if (names.length === 0) return;
    const { start } = tokens[body.from];
    const moved = names.map((name) => `${script.use('on_device')}(${name})`);
    const line = `${indentAt(text, start)}${names.join(', ')} = ${moved.join(', ')}${lineEndOf(text)}`;
    this.insert(tokens[to].end, line);
  }
}

function fetchForNumPy({ codes, edits }: Script): void {
  for (const { tokens } of codes) {
    tokens.forEach(({ text, start }, at) => {
      const isCall = text === 'numpy' && tokens[at - 1]?.text === '.' && tokens[at + 1].text === '(';
      if (isCall && tokens[at - 4]?.text !== 'cpu') edits.insert(start, 'cpu().', 'xpu-placement');
    });
  }
}

/** The `"cpu"` of `device = "cpu"` and `device = torch.device("cpu")`, unless it is one choice among others. */
function deviceChoices({ tokens, statements }: Script): PythonToken[] {
  return statements.flatMap(({ from, to, parent }) => {
    const isBranch =
      parent && /^(?:if|elif|else)$/.test(tokens[parent.from].text) && tokens[parent.from + 1].text !== '__name__';
    if (isBranch || nextStop(tokens, from, ['if']) < to) return [];
    const { words, last } = dottedAt(tokens, from);
    if (!/^dev(?:ice)?$/i.test(words.at(-1)!) || tokens[last + 1]?.text !== '=') return [];
    const strings = tokens.slice(last, to).filter(({ kind }) => kind === 'string');
    return strings.length === 1 && contentOf(strings[0]) === 'cpu' ? strings : [];
  });
}

export function placeOnDevice(scripts: Script[]): void {
  const choices = scripts.flatMap((script) => deviceChoices(script).map((token) => ({ script, token })));
  for (const { script, token } of choices)
    script.write(script.codes[0], token.start, token.end, `${script.use('xpu_or_cpu')}()`, 'xpu-device');
  // Code that has a device of its own, or that talks to other processes, has placed its tensors as it wants them.
  const placesItself = (script: Script): boolean =>
    /\.to\([\w.]*device\b|\bxpu\b|torch\.accelerator/i.test(script.text) ||
    script.importOf('torch.distributed') !== undefined;
  const placed = scripts.find(placesItself);
  if (placed && choices.length === 0) return placed.noteImport('xpu-not-placed', 'torch');
  scripts.forEach(fetchForNumPy);
  if (placed) return;
  const models = subclassesOf(/^(?:Module|Sequential)$/, scripts);
  const datasets = subclassesOf(/Dataset$/, scripts);
  for (const script of scripts) new Placer(script, models, datasets).place();
}
