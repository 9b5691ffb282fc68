import { LIMITS } from '../loops/limits';
import { type Expression, splitAt, wordSet } from '../syntax/spans';
import { OPENACC_VERSION } from './guards';
import { Blocked } from './notes';

/** `$1` stands for the first argument. The async forms do the same at once, and drop their queue. */
const CALLS: Record<string, string> = {
  get_num_devices: 'pw_num_devices($1)',
  get_device_type: 'pw_device_type()',
  set_device_type: 'pw_set_device_type($1)',
  get_device_num: 'pw_device_num($1)',
  set_device_num: 'pw_set_device_num($1, $2)',
  on_device: 'pw_on_device($1)',
  get_default_async: 'pw_default_queue()',
  set_default_async: 'pw_set_default_queue($1)',
  async_test: 'pw_all_done()',
  async_test_all: 'pw_all_done()',
  async_test_device: 'pw_all_done()',
  async_test_all_device: 'pw_all_done()',
};

const onBytes = (action: string): string => `pw_on_bytes('${action}', $1, int($2, 8))`;
const FORTRAN_CALLS: Record<string, string> = {
  ...CALLS,
  is_present: 'pw_is_present($1)',
  copyin: onBytes('to'),
  create: onBytes('alloc'),
  copyout: onBytes('from'),
  copyout_finalize: onBytes('from_delete'),
  delete: onBytes('release'),
  delete_finalize: onBytes('delete'),
  update_device: onBytes('update_to'),
  update_self: onBytes('update_from'),
};

const C_CALLS: Record<string, string> = {
  ...CALLS,
  is_present: 'pw_is_present($1, $2)',
  copyin: 'pw_enter_to($1, $2)',
  create: 'pw_enter_alloc($1, $2)',
  copyout: 'pw_exit_from($1, $2)',
  copyout_finalize: 'pw_exit_from_delete($1, $2)',
  delete: 'pw_exit_release($1, $2)',
  delete_finalize: 'pw_exit_delete($1, $2)',
  update_device: 'pw_update_to($1, $2)',
  update_self: 'pw_update_from($1, $2)',
  init: 'pw_start_device_type($1)',
  init_device: 'pw_start_device_num($1, $2)',
  shutdown: 'pw_wait()',
  wait: 'pw_wait()',
  malloc: 'omp_target_alloc($1, omp_get_default_device())',
  free: 'omp_target_free($1, omp_get_default_device())',
  deviceptr: 'pw_device_address($1)',
  map_data: 'omp_target_associate_ptr($1, $2, $3, 0, omp_get_default_device())',
  unmap_data: 'omp_target_disassociate_ptr($1, omp_get_default_device())',
  memcpy_to_device: 'pw_copy_to_device($1, $2, $3)',
  memcpy_from_device: 'pw_copy_from_device($1, $2, $3)',
  memcpy_device: 'pw_copy_on_device($1, $2, $3)',
  attach: 'pw_attach((void **)($1))',
  detach: 'pw_detach((void **)($1))',
  detach_finalize: 'pw_detach((void **)($1))',
};

/** The plain OpenMP for a call whose one argument names a kind of accelerator. */
const ACCELERATOR_CALLS: Record<string, string> = {
  get_num_devices: 'omp_get_num_devices()',
  get_device_num: 'omp_get_default_device()',
};

/** The directive that does what a Fortran subroutine does. Double brackets mark a device type that is a value. */
const DIRECTIVES: Record<string, string> = {
  copyin: 'enter data copyin($1)',
  create: 'enter data create($1)',
  copyout: 'exit data copyout($1)',
  copyout_finalize: 'exit data copyout($1) finalize',
  delete: 'exit data delete($1)',
  delete_finalize: 'exit data delete($1) finalize',
  update_device: 'update device($1)',
  update_self: 'update self($1)',
  attach: 'enter data attach($1)',
  detach: 'exit data detach($1)',
  init: 'init device_type(($1))',
  init_device: 'init device_num($1) device_type(($2))',
  shutdown: 'shutdown',
  wait: 'wait',
};

const ACCELERATORS = wordSet('device_not_host device_nvidia device_radeon device_gpu device_default device_current');
const CONSTANTS: Record<string, string> = {
  ...Object.fromEntries([...ACCELERATORS].map((name) => [name, 'pw_device_offload'])),
  device_none: 'pw_device_none',
  device_host: 'pw_device_host',
  device_t: 'pw_device_kind',
  device_kind: 'pw_device_kind',
  handle_kind: 'pw_queue_kind',
  async_noval: 'pw_queue_unnamed',
  async_sync: 'pw_queue_none',
  async_default: 'pw_queue_default',
};
const WITHOUT_FORM =
  /^(?:hostptr|get_property(?:_string)?|memcpy_d2d|wait_any(?:_device)?|prof_\w+|[gs]et_(?:current_)?cuda_\w+|clear_freelists|present_dump\w*)$/;

/** A routine's name without its prefix, its older spellings, and what only chooses a queue or a device. */
function canonical(name: string): string {
  const plain = name
    .slice('acc_'.length)
    .replace(/^(?:present_or_|p)(?=copyin|create)/, '')
    .replace('update_host', 'update_self');
  if (/^(?:async_)?wait(?:_all)?(?:_device)?(?:_async)?$/.test(plain)) return 'wait';
  return /default_async$/.test(plain) ? plain : plain.replace(/_async$|(?<=^shutdown)_device$/, '');
}

const own = (table: Record<string, string>, key: string): string | undefined =>
  Object.hasOwn(table, key) ? table[key] : undefined;
const filled = (template: string, values: readonly string[]): string =>
  template.replace(/\$(\d)/g, (_, position) => values[position - 1] ?? '');

/** The directive for `call name(values)`, if there is one. A data routine that is given a length has none. */
export function directiveForCall(name: string, values: readonly string[]): string | undefined {
  const template = name.startsWith('acc_') ? own(DIRECTIVES, canonical(name)) : undefined;
  const hasLength = /^(?:enter|exit|update)/.test(template ?? '') && values.length > (name.endsWith('_async') ? 2 : 1);
  return template === undefined || hasLength ? undefined : filled(template, values);
}

/** 1 for a routine that puts data on the device, -1 for one that takes it off, and else 0. */
export function dataActionOf(name: string): number {
  const template = name.startsWith('acc_') ? own(DIRECTIVES, canonical(name)) : undefined;
  return /^enter data c/.test(template ?? '') ? 1 : /^exit data (?:copyout|delete)/.test(template ?? '') ? -1 : 0;
}

export interface Rewrite {
  /** The tokens that are replaced. */
  from: number;
  to: number;
  text: string;
}

/** Finds the uses of the runtime API in a run of tokens. */
export class ApiRewriter {
  private depth = 0;

  constructor(
    private readonly isFortran: boolean,
    private readonly onBlocked: (at: number, blocked: Blocked) => void,
    /** Whether the program has its own variable of this name, or its own rule for it. */
    private readonly isTaken: (name: string) => boolean = () => false,
  ) {}

  rewrites({ tokens, from, to }: Expression): Rewrite[] {
    const found: Rewrite[] = [];
    for (let at = from; at < to; at++) {
      const word = tokens.at(at);
      if (word.length < 'acc_'.length) continue;
      if (word === '_OPENACC' || (this.isFortran && word === 'openacc_version'))
        found.push({ from: at, to: at + 1, text: OPENACC_VERSION });
      if (!word.startsWith('acc_') || /^(?:\.|->|%)$/.test(tokens.at(at - 1)) || this.isTaken(word)) continue;
      const rewrite = this.rewriteAt({ tokens, from: at, to });
      if (!rewrite) continue;
      found.push(rewrite);
      at = rewrite.to - 1;
    }
    return found;
  }

  text(expression: Expression): string {
    const { tokens, from, to } = expression;
    if (from >= to) return '';
    let [text, copied] = ['', tokens.start(from)];
    for (const rewrite of this.rewrites(expression)) {
      text += tokens.source.slice(copied, tokens.start(rewrite.from)) + rewrite.text;
      copied = tokens.end(rewrite.to - 1);
    }
    return text + tokens.source.slice(copied, tokens.end(to - 1));
  }

  private rewriteAt({ tokens, from }: Expression): Rewrite | undefined {
    const word = tokens.at(from);
    const constant = own(CONSTANTS, word.slice('acc_'.length));
    if (constant) return { from, to: from + 1, text: constant };
    const name = canonical(word);
    const template = own(this.isFortran ? FORTRAN_CALLS : C_CALLS, name);
    const before = tokens.at(from - 1);
    // A program may define a stand-in for builds without OpenACC.
    const isDefinition = this.isFortran
      ? /^(?:function|subroutine)$/.test(before)
      : /^(?:int|void)$/.test(before) || (before === '*' && tokens.at(from - 2) === 'void');
    if (tokens.at(from + 1) !== '(' || isDefinition || (!template && !own(C_CALLS, name) && !WITHOUT_FORM.test(name)))
      return undefined;
    if (!template)
      return void this.onBlocked(
        from,
        new Blocked(`OpenMP has no form for \`${word}\` as it is used here.`, 'acc-runtime'),
      );
    const given = splitAt(',', tokens, tokens.inside(from + 1));
    const to = tokens.skip(from + 1);
    const isAccelerator =
      given.length === 1 &&
      given[0].to === given[0].from + 1 &&
      ACCELERATORS.has(tokens.at(given[0].from).slice('acc_'.length));
    if (isAccelerator && own(ACCELERATOR_CALLS, name)) return { from, to, text: ACCELERATOR_CALLS[name] };
    if (this.depth === LIMITS.brackets) {
      this.onBlocked(from, new Blocked(`Calls are nested more than ${LIMITS.brackets} deep.`, 'acc-limit'));
      return { from, to, text: tokens.text({ from, to }) };
    }
    this.depth++;
    const values = given.map((argument, position) =>
      template.includes(`$${position + 1}`) ? this.text(argument) : '',
    );
    this.depth--;
    if (template.includes(`$${given.length + 1}`))
      return void this.onBlocked(
        from,
        new Blocked(`\`${word}\` has too few arguments for a call here.`, 'acc-runtime'),
      );
    return { from, to, text: filled(template, values) };
  }
}
