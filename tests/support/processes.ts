import { execFileSync } from 'node:child_process';

function table() {
  return execFileSync('ps', ['-A', '-o', 'pid=,ppid=,stat=,args='], { encoding: 'utf8' })
    .trim()
    .split('\n')
    .map((line) => /^\s*(\d+)\s+(\d+)\s+(\S+)\s+(.*)$/.exec(line))
    .filter((match) => !match[3].startsWith('Z'))
    .map(([, pid, parent, , title]) => ({ pid: Number(pid), parent: Number(parent), title: title.trim() }));
}

/** A process and everything that it started. */
export function processTree(root) {
  const all = table();
  const below = (pid) => all.filter(({ parent }) => parent === pid).flatMap((child) => [child, ...below(child.pid)]);
  return [...all.filter(({ pid }) => pid === root), ...below(root)];
}

export function stillRunning(processes) {
  return table().filter(({ pid }) => processes.some((known) => known.pid === pid));
}
