import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { runToEnd } from '../project/run-to-end';
import { openProject } from '../targets/all-targets';
import { migrate, reportFile } from '../transfer/migrate';
import { attempt } from '../views/attempt';
import { type Command, ModelError, UsageError } from './command';
import { clusterOption, readModel } from './load-model';
import { requireEmpty, writeNewModel } from './write-model';

export const migrateModel: Command = async (args) => {
  const { values, positionals } = parseArgs({ args, allowPositionals: true, options: clusterOption });
  const [modelPath, folder, extra] = positionals;
  if (!modelPath || !folder || extra !== undefined)
    throw new UsageError('migrate takes a model and a folder.');
  const project = openProject((await readModel(modelPath, values.cluster)).model);
  if (values.cluster === undefined && project.clusters.length > 1)
    throw new UsageError(`name one cluster with --cluster: ${project.clusters.join(', ')}.`);
  requireEmpty(folder);
  const { value, refusal } = attempt(() => runToEnd(migrate(project)));
  if (refusal) {
    const { place, message } = refusal;
    throw new ModelError(place ? `${place.file}:${place.line}: ${message}` : message);
  }
  const { cluster, files, nodes, warning, leftBehind, findings } = value;
  await writeNewModel(folder, files);
  const lines = [
    `Wrote the cluster ${cluster}, with ${nodes} nodes, to ${folder}.`,
    warning,
    `${join(folder, reportFile)} lists the settings that were not carried over (${[...leftBehind.values()].flat().length}), and the new model's findings (${findings.length}).`,
  ];
  process.stdout.write(`${lines.join('\n')}\n`);
  return 0;
};
