import { parseArgs } from 'node:util';
import { rules } from '../checks/all-rules';
import { fixAll } from '../checks/apply-fix';
import { checkProject } from '../checks/check-project';
import { inReadingOrder } from '../checks/finding-list';
import { newFindings } from '../checks/new-findings';
import { Draft } from '../edit/draft';
import type { EditableProject } from '../edit/target';
import type { Finding } from '../findings/finding';
import type { Model } from '../project/model';
import type { Project } from '../project/project';
import { editsBetween } from '../reclass/files';
import { openProject } from '../targets/all-targets';
import { zipPathOf } from '../transfer/workspace';
import { chosenFormat, type Command, ModelError, UsageError } from './command';
import { findingsAsSarif, findingsForGitHub } from './finding-formats';
import { findingLine, groupedText } from './findings-text';
import { pathInCheckout } from './git';
import { clusterOption, type LoadedModel, readModel } from './load-model';
import { readModelAt } from './load-revision';
import { replaceFiles } from './replace-files';
import { plainCount } from './words';

function summary(findings: readonly Finding[]): string {
  if (findings.length === 0) return 'No problems.\n';
  const errors = findings.filter(({ severity }) => severity === 'error').length;
  const safe = findings.filter(({ isFixSafe }) => isFixSafe).length;
  const others = new Set(
    findings.filter(({ fixLabel, isFixSafe }) => fixLabel && !isFixSafe).map(({ rule }) => rule),
  );
  return [
    `${plainCount(errors, 'error')}, ${plainCount(findings.length - errors, 'warning')}.`,
    ...(safe > 0 ? [`--fix mends ${safe}.`] : []),
    ...(others.size > 0
      ? [`Fixes that need your decision: ${[...others].map((rule) => `--fix-rule ${rule}`).join(', ')}.`]
      : []),
  ]
    .join(' ')
    .concat('\n');
}

/** Each takes a pass over all the files. */
const mostClusters = 200;

/** A repository may hold many clusters, and each is checked. */
function clustersOf(project: Project, only: string | undefined): (string | undefined)[] {
  if (only !== undefined) return [only];
  if (project.clusters.length > mostClusters) {
    throw new ModelError(
      `There are ${project.clusters.length} clusters; the limit for check is ${mostClusters}. Split the repository.`,
    );
  }
  return project.clusters.length > 1 ? [...project.clusters] : [undefined];
}

function fixed(model: Model, isChosen: (finding: Finding) => boolean, log: string[]): Project {
  let project: EditableProject = openProject(model);
  for (const cluster of clustersOf(project, model.cluster)) {
    const draft = new Draft(project.reopen({ ...project.model, cluster }));
    for (const { file, line, fixLabel, rule } of fixAll(draft, isChosen))
      log.push(`${file}:${line}: fixed: ${fixLabel} [${rule}]\n`);
    for (const { message } of draft.notes) log.push(`note: ${message}\n`);
    project = draft.project;
  }
  return project;
}

function checkEveryCluster(first: Project, only: string | undefined): Finding[] {
  if (first.clusters.length < 2) return checkProject(first);
  const byId = new Map<string, Finding>();
  let project = first;
  for (const cluster of clustersOf(first, only)) {
    project = project.reopen({ ...first.model, cluster });
    for (const finding of checkProject(project)) {
      const id = finding.rule === 'missing-layer' ? finding.rule : finding.id;
      const earlier = byId.get(id);
      byId.set(
        id,
        earlier ? { ...earlier, nodes: [...new Set([...earlier.nodes, ...finding.nodes])] } : finding,
      );
    }
  }
  return [...byId.values()].sort(inReadingOrder);
}

function newSince(model: Model, project: Project, findings: Finding[], cluster?: string): Finding[] {
  const old = openProject({ ...model, cluster });
  if (model.files.size === 0 || (cluster !== undefined && !old.clusters.includes(cluster))) return findings;
  const before = { findings: checkEveryCluster(old, cluster), files: old.inventory.files };
  return newFindings(before, { findings, files: project.inventory.files });
}

/** A pull request knows a file by its path from the top of the checkout. */
function pathsOf(path: string, { packaging, diskPathOf }: LoadedModel): (file: string) => string {
  let folder: string | undefined;
  return (file) =>
    file.startsWith(packaging.mount)
      ? (folder ??= diskPathOf ? pathInCheckout(path) : '') + zipPathOf(packaging, file)
      : file;
}

function asJson(findings: readonly Finding[]): string {
  const keys = ['rule', 'severity', 'message', 'file', 'line', 'nodes'];
  return `${JSON.stringify(findings, keys, 2)}\n`;
}

const formats = {
  text: groupedText,
  lines: (findings: readonly Finding[]) => findings.map(findingLine).join(''),
  json: asJson,
  sarif: findingsAsSarif,
  github: findingsForGitHub,
};

export const check: Command = async (args) => {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      json: { type: 'boolean' },
      format: { type: 'string' },
      since: { type: 'string' },
      ...clusterOption,
      fix: { type: 'boolean' },
      'fix-rule': { type: 'string', multiple: true, default: [] },
    },
  });
  const [path, extra] = positionals;
  if (path === undefined || extra !== undefined) throw new UsageError('check takes one MODEL.');
  const chosenRules = values['fix-rule'];
  const unknown = chosenRules.find((id) => !rules.some((rule) => rule.id === id));
  if (unknown !== undefined) throw new UsageError(`there is no rule "${unknown}".`);
  const format = chosenFormat(formats, values);

  const loaded = await readModel(path, values.cluster);
  const { model, diskPathOf } = loaded;
  const earlier =
    values.since === undefined
      ? undefined
      : readModelAt(diskPathOf ? path : '.', values.since, `${path} has no git revision "${values.since}".`);
  let project: Project = openProject(model);
  if (values.fix || chosenRules.length > 0) {
    if (!diskPathOf) throw new UsageError('fixes are written to a folder. Unpack the zip first.');
    const log: string[] = [];
    project = fixed(
      model,
      ({ rule, isFixSafe }) => chosenRules.includes(rule) || Boolean(values.fix && isFixSafe),
      log,
    );
    const { files, cameFrom } = project.model;
    await replaceFiles(
      [...editsBetween(model.files, files)].map(([file, text]) => [
        diskPathOf(file),
        text,
        diskPathOf(cameFrom?.get(file) ?? file),
      ]),
    );
    process.stderr.write(log.join(''));
  }

  const all = checkEveryCluster(project, values.cluster);
  const findings = earlier ? newSince(earlier, project, all, values.cluster) : all;
  process.stdout.write(format(findings, pathsOf(path, loaded)));
  if (format !== formats.json) {
    const old = all.length - findings.length;
    if (old > 0)
      process.stderr.write(`Left out: ${plainCount(old, 'finding')} that ${values.since} had too.\n`);
    process.stderr.write(summary(findings));
  }
  return findings.some(({ severity }) => severity === 'error') ? 1 : 0;
};
