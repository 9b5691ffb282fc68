import type { Command } from './host';
import { commandLine, quote, withVariables } from './shell-text';

/** What belongs to a login, and must not hide what the compute node and Slurm set. */
export const OF_THE_LOGIN = /^(SLURM_(?!CONF$)\w+|HOSTNAME|TMPDIR|XDG_RUNTIME_DIR)$/;

/** The command with its environment laid over the job's, and its time limit counted from its own start. */
export function onNode({ argv, env = {}, timeLimit, ...rest }: Command): string {
  const variables = Object.fromEntries(Object.entries(env).filter(([name]) => !OF_THE_LOGIN.test(name)));
  const limited = timeLimit ? ['timeout', '--kill-after=2', String(timeLimit), ...argv] : argv;
  return commandLine({ ...rest, argv: withVariables(variables, limited) });
}

/** A batch script with one branch for each task. A task leaves `out`, `err` and, last, `exit` in its folder. */
export function batchScript(tasks: { folder: string; command: Command }[]): string {
  const branches = tasks.map(
    ({ folder, command }, index) =>
      `${index}) folder=${quote(folder)}; (${onNode(command)}) >>"$folder/out" 2>>"$folder/err" ;;`,
  );
  return `#!/bin/sh
start=$(date +%s.%N)
case \${SLURM_ARRAY_TASK_ID:-0} in
${branches.join('\n')}
esac
code=$?
echo "$code $start $(date +%s.%N)" >"$folder/exit.part" && mv "$folder/exit.part" "$folder/exit"
`;
}

/** Takes the tasks' folders, and the batch script on standard input. Prints the job's number. */
export function submitScript(options: string[]): string {
  return `for folder; do rm -rf "$folder" && mkdir -p "$folder" && : >"$folder/out" >"$folder/err" || exit; done
[ $# -gt 1 ] && array=--array=0-$(($# - 1)) || array=
log="\${1%/*}/%A\${array:+_%a}.log"
job=$(sbatch --parsable --export=ALL --no-requeue --output="$log" $array ${quote(...options)}) || { rm -rf "$@"; exit 1; }
job=\${job%%;*} index=0
for folder; do echo "$job\${array:+_$index}" >"$folder/id"; index=$((index + 1)); done
echo "$job"`;
}

/** Sets $state. A controller that does not answer is not taken for the job's end. */
const IN_QUEUE = `in_queue() {
  state=$(squeue --noheader --jobs="$job" --format='%T (%r)' 2>&1)
  case $state in '' | *'Invalid job id'*) return 1 ;; esac
}`;

/** Takes a task's folder. Passes on its output from the start until it ends, asking Slurm only every few seconds. */
export const FOLLOW = `cd "$1" && job=$(cat id) || exit
${IN_QUEUE}
(
  tick=0
  until [ -e exit ]; do
    sleep 0.2
    [ $((tick += 1)) -lt 15 ] && continue
    tick=0
    in_queue || { sleep 2; break; }
    case $state in "$told") ;; PENDING*) echo "Slurm job $job: $state" >&2; told=$state ;; esac
  done
) &
waiter=$!
tail -c +1 -s 0.1 -f --pid=$waiter out &
tail -c +1 -s 0.1 -f --pid=$waiter err >&2 &
wait`;

/** Takes a task's folder, and removes it. Prints the task's `exit`, then what Slurm has to say. */
export const COLLECT = `cd "$1" && job=$(cat id) || exit
cat exit || { echo; scontrol show job "$job" | grep -o 'JobState=[A-Z_]*' || sacct -nXo state -j "$job"; }
cat "../$job.log"
cd .. && rm -rf "$1" "$job.log"`;

/** Takes a task's folder. Ends its job, waits until that has left the queue, and removes the folder. */
export const CANCEL = `job=$(cat "$1/id") || exit 0
${IN_QUEUE}
scancel "$job"
for _ in $(seq 60); do in_queue || break; sleep 0.5; done
rm -rf "$1" "\${1%/*}/$job.log"`;
