import { existsSync, statSync } from 'node:fs';
import { parseArgs } from 'node:util';
import type { Model } from '../project/model';
import { runToEnd } from '../project/run-to-end';
import { openProject } from '../targets/all-targets';
import { compareModels } from '../views/diff/compare-models';
import { chosenFormat, type Command, UsageError } from './command';
import { diffJson } from './diff-json';
import { diffMarkdown, diffText } from './diff-report';
import { checkoutOf } from './git';
import { clusterOption, readModel, requireKnownCluster } from './load-model';
import { readModelAt } from './load-revision';

const formats = { text: diffText, json: diffJson, markdown: diffMarkdown };

/** A revision is read at the folder that it is compared with, unless that belongs to another checkout. */
function folderFor(other: string): string {
  if (!statSync(other, { throwIfNoEntry: false })?.isDirectory()) return '.';
  const current = checkoutOf('.');
  return current === undefined || current === checkoutOf(other) ? other : '.';
}

async function readSide(name: string, other: string): Promise<Model> {
  if (existsSync(name)) return (await readModel(name)).model;
  return readModelAt(folderFor(other), name, `there is no folder, zip or git revision "${name}".`);
}

export const diff: Command = async (args) => {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: { json: { type: 'boolean' }, format: { type: 'string' }, ...clusterOption },
  });
  const [old, now, extra] = positionals;
  if (!old || !now || extra !== undefined) throw new UsageError('diff takes two models, OLD and NEW.');
  const format = chosenFormat(formats, values);
  const [before, after] = [await readSide(old, now), await readSide(now, old)];
  if (before.files.size + after.files.size === 0) throw new UsageError('neither revision has a model here.');
  requireKnownCluster(values.cluster, before, after);

  const options = { cluster: values.cluster, isUngrouped: format === diffJson };
  process.stdout.write(format(runToEnd(compareModels(openProject(before), openProject(after), options))));
  return 0;
};
