// How programs word their timings, devices, settings and verdicts. Labels are matched in lower case, with
// `kernel_time` and `kernelTime` split into words. When in doubt, a value is a result and is compared.

const words = (list: string, flags = ''): RegExp =>
  new RegExp(`\\b(?:${list.trim().split(/\s+/).join('|')})\\b`, flags);

const FINE_TIME = '[mµμun]s|[muµμn]?secs?|(?:milli|micro|nano)?-?sec(?:ond)?s?|clock cycles|clocks|ticks';
const PHYSICAL_UNIT = '[kcm]?m|rad|deg|k?g|mol|ft|j|(?:kilo)?met(?:er|re)s|miles|feet|radians|degrees|lit(?:er|re)s';
// With no prefix, "ops" and "flops" are as often counts.
const RATE =
  '[kmgtp]-?(?:fl|i|t)?ops(?:/s(?:ec)?)?|iops|[kmgt]?(?:lups|teps|ups)|fps|[kmgt]bps|ns/day|' +
  `(?:(?:million|billion|[kmg]) (?:[a-z]+ )?)?(?!(?:${PHYSICAL_UNIT})(?:/| per ))[a-z][a-z-]{0,30} ?(?:/ ?| per )(?:[mun]?s|sec|second)`;

/** Units, as they follow a number. A bare `s` is as often the unit of a result. */
export const AFTER = {
  rate: new RegExp(`^ ?[([]?(?:${RATE}|x (?:faster|slower|speed-?up))(?![\\w/^])`),
  time: new RegExp(`^ *[([]?(?:${FINE_TIME})(?![\\w^])|^ *[([]s[)\\]]`),
  seconds: /^ ?(?:s|min|mins|minutes)(?![\w^'-]| ?[=:])/,
};

/** A unit inside a label: `time (ms):`, `GB/s =`. */
export const UNIT_IN_LABEL = new RegExp(
  // In "root(s)", that is a plural.
  `(?:^|[ ([])(?:(?:${FINE_TIME})(?![\\w^])|(?:${RATE})(?![\\w/^]))|(?<=^|\\W|time|total|avg|mean|min|max)[([]s[)\\]]`,
  'g',
);
export const TIMING_WORD = words(
  '(?<!(?:over|at|per|in).)(?:run|wall)?time timings? timer elapsed took duration latency throughput bandwidth bw speed.?up (?<!high.)perf(?:ormance)?',
  'g',
);
/** With one of these, a time is the clock's. */
export const OF_THE_CLOCK = words(`
  elapsed took takes wall\\w* exec\\w* run runtime kernels? cpu gpu host device offload\\w* average avg per total
  done finished completed? in spent transfer copy init\\w* speed.?up`);
/** With one of these and none of the above, it is the model's. */
export const OF_THE_MODEL = words(`
  (?:time)?steps? period half.life lifetime flight arrival decay travel relaxation simulated physical model final
  current dt t tau spike delay interval impact peak`);
/** Labels of timings and results alike. Their values are compared. */
export const MAY_BE_TIMING = words('time kernels? cpu gpu host device \\w*copy avg average mean min max sd total');
export const MODEL_STEP = /\b(?:dt|delt(?:a.?t)?|cycle|(?:time.?)?step)\b *[:=]? *\d/i;
/** A rate with one of these is the model's. */
export const MODEL_RATE = words('velocity flux flow wind angular decay growth reaction');
export const RESULT_WORD = words(`
  sums? checksums? hash crc errors? err results? norm residual converged found energy values? answer diff(?:erence)?
  rmse? mse accuracy score loss mismatch(?:es)? solution(?!\\s*[:=]\\s*[\\d.]+\\s*m?s)`);
/** A measure of rounding error, which itself differs from one device to the next. */
export const ERROR_WORD = words('errors? err diff(?:erence)? residual rmse? mse deviation delta');
export const SETTING_WORD = words(`
  sizes? length dim(?:ension)?s? width height depth rows columns cols elements threads? blocks? grids? iterations?
  iters? repeats? repetitions? runs trials seed version v\\d+ [kmg]i?b [kmg]?bytes precision mode file input parameters?
  matrix.?[a-c]? batch channels particles points samples [nmk](?=\\s*[:=]) copyright`);

export const VERDICT =
  /\b(?:PASS|OK|FAIL)\b|^\W*[Pp]ass\W*$|[:=] *(?:[Pp]ass|ok|yes|no|true|false|wrong)\b|\b(?:[Pp]assed|PASSED|[Ff]ailed|FAILED|SUCCESS(?:FUL)?|(?:[Ii]n)?[Cc]orrect|(?:IN)?CORRECT|[Vv]erified|[Mm]atch(?:es|ed)\b|[Rr]esults? match|[Mm]ismatch)\b|^\W*[Ss]uccess\W*$|(?:[Tt]est|[Cc]heck|[Vv]erif|[Vv]alidat)\w*\W+(?:\w+ )?[Ss]ucce/;

/** Says what the program is about to do, or is a heading. */
export const BANNER = new RegExp(
  '^\\W*(?:(?:start|runn|initiali[sz]|allocat|load|read|writ|comput|copy|launch|generat|creat|execut|test|benchmark|us|' +
    'prepar|warm|process|perform|sett|clean|shutt|check|verify|validat|solv)ing|' +
    'done|finished|completed?|usage|welcome|copyright|note|warning|begin|start|end)\\b|' +
    '\\.\\.\\.\\s*$|^\\s*[-=*#~]{2,} ?[a-z[]|^\\s*\\[[a-z][^\\]]*\\]\\s*$|^[^a-z0-9]*$|\\b(?:benchmark|demo|sample)\\b',
);

const BRAND = 'NVIDIA|GeForce|Tesla|Quadro|Radeon|Instinct|Intel\\(R\\)|AMD|EPYC|Ryzen|Xeon|gfx\\d\\w+';
/** A maker's name and the model after it. A plain number of the model's is known by what follows it. */
export const DEVICE_NAME = new RegExp(
  `\\b(?:${BRAND})(?:[ -](?:(?:RTX|GTX|RX|Max|EPYC|Ryzen|Gold|Silver|Platinum) \\d+\\w*|@ [\\d.]+GHz|(?!PASS|FAIL|OK\\b)\\d*[A-Z][\\w()/-]*|\\d+-Core))*`,
  'g',
);
export const DEVICE_PROPERTY = words(`
  compute.(?:capabilit\\w+|units?) multi.?processors? (?:driver|runtime|cuda).version device.name cuda.cores
  (?:cuda|gpu).capable cuda.devices? sm.\\d+\\.\\d+ total.(?:amount.of.)?global.memory (?:memory|gpu).clock platform.name`);
export const DEVICE_LINE =
  /^\W*(?:(?:using|running on|selected)(?: [a-z]+)? )(?:device|gpu)\b[^=]*$|^\W*(?:device|platform|running on)(?: #?\d+)? ?: *["a-z][^:=]*$/;

/** A program's own word that it went wrong. A count of none is no failure. */
export const FAILURE =
  /(?<!\b(?:0|[Nn]o) (?:\w+ )?)(?:\bFAIL(?:ED|URE)?\b|\b(?:[Tt]ests?|[Vv]erification|[Vv]alidation|[Cc]heck)\W+(?:has )?[Ff]ailed\b|^\W*[Ff]ail(?:ed)?\W*$)(?! *[:=] *0\b)/;
/** Signs of the same, unless the program also says that it passed. */
export const TROUBLE =
  /^\W*(?:usage\b|(?:fatal )?error\b[:! ]+(?!of|is|in the|norm|rate|bound|=)[a-z](?!.*[:=] *[-\d.]+\S*$)|mismatch at)|\b(?:cuda|hip|sycl) error\b(?!\W*no error)|no cuda-capable device|driver version is insufficient|\b(?:failed|unable) to\b|\b(?:cannot|could not|can't) (?:open|read|find|allocate)|\bincorrect\b(?!.*\b0\b)/i;
export const SUCCESS = /\b(?:PASS(?:ED)?|[Pp]assed|SUCCESS)\b/;

export const CLOCK_STAMP =
  /\b(?:(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun) \w{3} +\d+ \d\d:\d\d:\d\d(?: [A-Z]{3,4})? \d{4}|\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(?:\.\d+)?|\d{1,2} [A-Z][a-z]+ \d{4} +\d+:\d\d:\d\d(?:\.\d+)? [AP]M)/g;

export function asLabel(text: string): string {
  return text
    .replace(/([a-z])([A-Z][a-z])/g, '$1 $2')
    .replaceAll('_', ' ')
    .toLowerCase();
}
