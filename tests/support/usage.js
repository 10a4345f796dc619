// What a process uses, from Linux's /proc.
import { readFileSync, readdirSync, readlinkSync } from 'node:fs';

export function cpuSeconds(pid) {
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ');
  return (Number(fields[11]) + Number(fields[12])) / 100;
}

export const residentKb = (pid) => Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]);

export const descriptors = (pid) => readdirSync(`/proc/${pid}/fd`).length;

export function descriptorsOfFile(pid, path) {
  const names = (descriptor) => {
    try {
      return readlinkSync(`/proc/${pid}/fd/${descriptor}`).startsWith(path);
    } catch {
      return false; // It has just been closed.
    }
  };
  return readdirSync(`/proc/${pid}/fd`).filter(names).length;
}

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
