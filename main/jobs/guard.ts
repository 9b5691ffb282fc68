// MPI launchers and Ninja give their children process groups of their own, so the group alone is not enough.
const MEMBERS = `ps -A -o pid= -o ppid= -o sess= | awk -v top=$$ '
  { parent[$1] = $2; if ($3 == top) member[$1] = 1 }
  END { for (pid in parent) for (p = pid; p > 1; p = parent[p]) if (p in member) { print pid; break } }'`;

/**
 * A script that runs `line` while it watches descriptor 3. When the other end closes, because the job was cancelled,
 * Portwright was killed or a connection dropped, it ends the job and all that the job started. The shell that
 * runs it must lead a session. The job's exit code is left in `$code`.
 */
export function guarded(line: string): string {
  return `exec 4>&2 2>/dev/null
(
  trap '' TERM HUP PIPE
  read -r _ <&3
  members=$(${MEMBERS})
  kill -TERM $members 0
  sleep 1
  self=$(exec sh -c 'echo $PPID')
  for pid in $members; do [ "$pid" = "$self" ] || kill -KILL "$pid"; done
  kill -KILL 0
) >/dev/null 4>&- &
watcher=$!
trap 'wait $watcher' TERM
(exec 2>&4 3<&- 4>&-; ${line})
code=$?
trap '' TERM
kill -KILL $watcher
kill -TERM 0
`;
}
