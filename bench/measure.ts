import { execFileSync } from 'node:child_process';
import { python, reclassPrelude } from '../src/test-support/real-reclass';

export const reclass = [python, '-c', `${reclassPrelude}; from reclass.cli import main; main()`];

// Node cannot tell a child's peak memory, and reclass needs Python anyway.
const stopwatch = `
import json, resource, subprocess, sys, time
start = time.perf_counter()
child = subprocess.Popen(sys.argv[1:], stdout=subprocess.PIPE)
printed = sum(map(len, iter(lambda: child.stdout.read(1 << 20), b"")))
status = child.wait()
seconds = time.perf_counter() - start
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
peak = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
print(json.dumps(dict(seconds=seconds, cpu=usage.ru_utime + usage.ru_stime, mebibytes=peak, printed=printed, status=status)))
`;

export function percentile(values, share) {
  return values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];
}

/** The median wall time, CPU time and peak memory of a whole process, whose output is read through a pipe. */
export function processCost(command, { runs = 3, statuses = [0] } = {}) {
  const costs = Array.from({ length: runs }, () =>
    JSON.parse(
      execFileSync(python, ['-c', stopwatch, ...command], {
        // Node reads every certificate that NODE_EXTRA_CA_CERTS names before it runs a line of ours.
        env: { ...process.env, NODE_EXTRA_CA_CERTS: undefined },
        encoding: 'utf8',
        stdio: ['ignore', 'pipe', 'ignore'],
      }),
    ),
  );
  if (costs.some(({ status, printed }) => !statuses.includes(status) || printed === 0)) {
    throw new Error(`This did not run to its end: ${command.join(' ')}`);
  }
  const median = (key) =>
    percentile(
      costs.map((cost) => cost[key]),
      0.5,
    );
  return { seconds: median('seconds'), cpuSeconds: median('cpu'), mebibytes: median('mebibytes') };
}

/** As a fast typist has it. With none, the key would wait for the page to paint the one before. */
const betweenKeysMs = 100;

/** Presses a key. Returns the seconds from it to the end of the frame in which `selector` comes to hold `text`. */
export async function secondsUntil(page, key, { selector, text = '' }) {
  const watch = await page.evaluateHandle(
    ([selector, text]) => ({
      seconds: new Promise((resolve, reject) => {
        setTimeout(() => reject(new Error(`${selector} did not come to hold ${text}`)), 20_000);
        const holds = () => document.querySelector(selector)?.textContent.includes(text) ?? false;
        function start({ key, timeStamp }) {
          if (key === 'Control') return;
          removeEventListener('keydown', start, { capture: true });
          let held = holds();
          const observer = new MutationObserver(() => {
            const hasCome = !held && holds();
            held = holds();
            if (!hasCome) return;
            observer.disconnect();
            // A new ResizeObserver is called in the frame that paints the change, and a task follows it.
            const frame = new ResizeObserver(() => {
              frame.disconnect();
              const done = () => resolve((performance.mark('painted').startTime - timeStamp) / 1000);
              void scheduler.postTask(done, { priority: 'user-blocking' });
            });
            frame.observe(document.body);
          });
          observer.observe(document.body, {
            subtree: true,
            childList: true,
            characterData: true,
            attributes: true,
          });
        }
        addEventListener('keydown', start, { capture: true });
      }),
    }),
    [selector, text],
  );
  const [last, modifier] = key.split('+').reverse();
  if (modifier) await page.keyboard.down(modifier);
  await page.waitForTimeout(betweenKeysMs);
  await page.keyboard.press(last);
  if (modifier) await page.keyboard.up(modifier);
  return watch.evaluate(({ seconds }) => seconds);
}
