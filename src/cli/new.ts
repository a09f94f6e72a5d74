import { readFileSync, statSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { engineIds } from '../engines/all-engines';
import type { Files } from '../reclass/files';
import { type ClusterOptions, completeOptions, familyNames, layoutNames } from '../targets/cluster-options';
import { createCluster, targetFor } from '../targets/create-cluster';
import { optionProblems } from '../targets/option-problems';
import { targetChoices } from '../targets/target-choices';
import { createFromTable } from '../transfer/csv/create-from-table';
import { csvSizeProblem, decodeCsv } from '../transfer/csv/decode-csv';
import { attempt } from '../views/attempt';
import { type Command, ModelError, UsageError } from './command';
import { requireEmpty, writeNewModel } from './write-model';

const text = { type: 'string' } as const;
const flags = {
  name: text,
  target: text,
  'kubernetes-version': text,
  domain: text,
  control: text,
  compute: text,
  engine: text,
  layout: text,
  'ip-families': text,
  base: text,
  nodes: text,
};

function oneOf<T extends string>(
  flag: string,
  given: string | undefined,
  choices: readonly T[],
): T | undefined {
  const choice = choices.find((each) => each === given);
  if (given === undefined || choice) return choice;
  throw new UsageError(`--${flag} ${given}: type one of ${choices.join(', ')}.`);
}

function count(given: string | undefined): number | undefined {
  return given === undefined ? undefined : /^\d+$/.test(given) ? Number(given) : NaN;
}

function fromCsv(file: string, given: Partial<ClusterOptions>): Files {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats || stats.isDirectory()) throw new UsageError(`--nodes ${file}: there is no such file.`);
  const tooLarge = csvSizeProblem(stats.size);
  if (tooLarge) throw new ModelError(`${file}: ${tooLarge}`);
  const { value, refusal } = attempt(() => createFromTable(decodeCsv(readFileSync(file)), given));
  if (refusal) throw new ModelError(refusal.message.replace(/^/gm, () => `${file}: `));
  for (const note of [...value.summary, ...value.notes, ...value.warnings])
    process.stderr.write(`${file}: ${note}\n`);
  return value.files;
}

export const newModel: Command = async (args) => {
  const { values, positionals } = parseArgs({ args, options: flags, allowPositionals: true });
  const [folder, extra] = positionals;
  if (!folder || extra !== undefined) throw new UsageError('Name one folder to write the model into.');
  if (values.name === undefined) throw new UsageError('--name is required.');
  const isBundled = oneOf('base', values.base, ['bundled', 'upstream']) !== 'upstream';
  const given: Partial<ClusterOptions> = {
    name: values.name,
    target:
      oneOf(
        'target',
        values.target,
        targetChoices.map(({ id }) => id),
      ) ??
      (values.base && 'salt'),
    kubernetesVersion: values['kubernetes-version']?.replace(/^v/, ''),
    domain: values.domain,
    control: count(values.control),
    compute: count(values.compute),
    engine: oneOf('engine', values.engine, engineIds),
    layout: oneOf('layout', values.layout, layoutNames),
    ipFamilies: oneOf('ip-families', values['ip-families'], familyNames),
  };
  const [problem] = optionProblems(completeOptions(given));
  if (problem) {
    const flag = problem.option.replace(/[A-Z]/, '-$&').toLowerCase() as keyof typeof flags;
    throw new UsageError(`--${flag} ${values[flag]}: ${problem.message}`);
  }
  const { baseLayer } = targetFor(completeOptions(given)).scaffold;
  if (values.base && baseLayer.size === 0)
    throw new UsageError(`--base: a ${values.target} model has no base layer.`);
  requireEmpty(folder);

  const files = values.nodes === undefined ? createCluster(given) : fromCsv(values.nodes, given);
  await writeNewModel(
    folder,
    isBundled ? files : new Map([...files].filter(([path]) => !baseLayer.has(path))),
  );
  const nodes = [...files.keys()].filter((path) => path.startsWith('nodes/')).length;
  process.stdout.write(`Wrote the cluster ${values.name}, with ${nodes} nodes, to ${folder}.\n`);
  return 0;
};
