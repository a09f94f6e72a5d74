import { parseArgs } from 'node:util';
import { rules } from '../checks/all-rules';
import { fixAll } from '../checks/apply-fix';
import { checkProject } from '../checks/check-project';
import { Draft } from '../edit/draft';
import type { EditableProject } from '../edit/target';
import type { Finding } from '../findings/finding';
import type { Model } from '../project/model';
import type { Project } from '../project/project';
import { editsBetween } from '../reclass/files';
import { openProject } from '../targets/all-targets';
import { type Command, ModelError, UsageError } from './command';
import { readModel } from './load-model';
import { replaceFiles } from './replace-files';

function describe({ file, line, severity, message, rule }: Finding): string {
  return `${file}:${line}: ${severity}: ${message} [${rule}]\n`;
}

function countOf(count: number, thing: string): string {
  return `${count} ${thing}${count === 1 ? '' : 's'}`;
}

function summary(findings: readonly Finding[]): string {
  if (findings.length === 0) return 'No problems.\n';
  const errors = findings.filter(({ severity }) => severity === 'error').length;
  const safe = findings.filter(({ isFixSafe }) => isFixSafe).length;
  const others = new Set(
    findings.filter(({ fixLabel, isFixSafe }) => fixLabel && !isFixSafe).map(({ rule }) => rule),
  );
  return [
    `${countOf(errors, 'error')}, ${countOf(findings.length - errors, 'warning')}.`,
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
function clustersOf(project: Project): (string | undefined)[] {
  if (project.clusters.length > mostClusters) {
    throw new ModelError(
      `There are ${project.clusters.length} clusters; the limit for check is ${mostClusters}. Split the repository.`,
    );
  }
  return project.clusters.length > 1 ? [...project.clusters] : [undefined];
}

function fixed(model: Model, isChosen: (finding: Finding) => boolean, log: string[]): Project {
  let project: EditableProject = openProject(model);
  for (const cluster of clustersOf(project)) {
    const draft = new Draft(project.reopen({ ...project.model, cluster }));
    for (const { file, line, fixLabel, rule } of fixAll(draft, isChosen))
      log.push(`${file}:${line}: fixed: ${fixLabel} [${rule}]\n`);
    for (const { message } of draft.notes) log.push(`note: ${message}\n`);
    project = draft.project;
  }
  return project;
}

function checkEveryCluster(first: Project): Finding[] {
  if (first.clusters.length < 2) return checkProject(first);
  const byId = new Map<string, Finding>();
  let project = first;
  for (const cluster of clustersOf(first)) {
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
  return [...byId.values()];
}

export const check: Command = async (args) => {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      json: { type: 'boolean' },
      fix: { type: 'boolean' },
      'fix-rule': { type: 'string', multiple: true, default: [] },
    },
  });
  const [path, extra] = positionals;
  if (path === undefined || extra !== undefined) throw new UsageError('check takes one MODEL.');
  const chosenRules = values['fix-rule'];
  const unknown = chosenRules.find((id) => !rules.some((rule) => rule.id === id));
  if (unknown !== undefined) throw new UsageError(`there is no rule "${unknown}".`);

  const { model, diskPathOf } = await readModel(path);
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

  const findings = checkEveryCluster(project);
  if (values.json) {
    const rows = findings.map(({ rule, severity, message, file, line, nodes }) => ({
      rule,
      severity,
      message,
      file,
      line,
      nodes,
    }));
    process.stdout.write(`${JSON.stringify(rows, undefined, 2)}\n`);
  } else {
    process.stdout.write(findings.map(describe).join(''));
    process.stderr.write(summary(findings));
  }
  return findings.some(({ severity }) => severity === 'error') ? 1 : 0;
};
