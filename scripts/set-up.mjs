// Brings a checkout up to date before `npm start` or `npm test`, doing only what is needed.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import process from 'node:process';

function npm(command) {
  const { status } = spawnSync(`npm ${command}`, { shell: true, stdio: 'inherit' });
  if (status !== 0) process.exit(status ?? 1);
}

/** Whether each package that the lock file requires is there, in its version. */
function isInstalled() {
  const packagesIn = (file) => (existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')).packages : {});
  const installed = packagesIn('node_modules/.package-lock.json');
  return Object.entries(packagesIn('package-lock.json')).every(
    ([path, { version, optional }]) => path === '' || optional || installed[path]?.version === version,
  );
}

function lastChange(path) {
  const stats = statSync(path);
  const children = stats.isDirectory() ? readdirSync(path).map((name) => lastChange(join(path, name))) : [];
  return Math.max(stats.mtimeMs, ...children);
}

function isBuilt() {
  const sources = [
    'src',
    'public',
    'scripts/build',
    'index.html',
    'vite.config.ts',
    'package.json',
    'package-lock.json',
  ];
  const changed = Math.max(...sources.map(lastChange));
  return ['dist/app/service-worker.js', 'dist/cli/cluster-model.js'].every(
    (file) => existsSync(file) && lastChange(file) > changed,
  );
}

// Installing runs the `prepare` script, which builds.
if (!isInstalled()) npm('ci --include=dev --no-audit --no-fund');
if (!isBuilt()) npm('run build');
