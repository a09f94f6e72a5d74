import { spawnSync } from 'node:child_process';
import console from 'node:console';
import { readlinkSync } from 'node:fs';
import { resolve } from 'node:path';
import process from 'node:process';

/** Starts the trial again in a network namespace of its own, and there returns the folder of charts. */
export function chartsInOwnNetwork() {
  const [, script, charts = process.env.CHARTS, outerNetwork] = process.argv;
  if (!charts || !process.env.JUDGES) {
    console.error(`usage: JUDGES=DIR node ${script} CHARTS`);
    process.exit(2);
  }
  const network = readlinkSync('/proc/self/ns/net');
  if (outerNetwork?.startsWith('net:') && outerNetwork !== network) return charts;
  const words = ['--net', process.execPath, script, resolve(charts), network];
  process.exit(spawnSync('unshare', words, { stdio: 'inherit' }).status ?? 1);
}
