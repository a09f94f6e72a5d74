import { rules } from '../checks/all-rules';
import { applyFix } from '../checks/apply-fix';
import { checkProject } from '../checks/check-project';
import { applyChange } from '../edit/apply-change';
import { modelOf } from '../project/model';
import { applyEdits } from '../reclass/files';
import { openProject } from '../targets/all-targets';
import { editYaml } from '../yaml/edit';
import { parseYaml } from '../yaml/parse';
import { isMapping } from '../yaml/value';
import { saltCluster } from './clusters';

export const folder = 'classes/cluster/demo/';
export const demo = saltCluster({ name: 'demo' });

// Each planted model borrows what this one has resolved.
const clean = openProject(modelOf(demo));
checkProject(clean);
export const projectFor = (files) => clean.reopen(modelOf(files));

function leaves(value, path = []) {
  return isMapping(value)
    ? [...value].flatMap(([key, item]) => leaves(item, [...path, key]))
    : [{ set: path, value }];
}

/**
 * Adds YAML to a model. After "# in FILE" its keys are set in that file; otherwise it becomes
 * planted.yml, the last class of the control nodes.
 */
export function plant(yaml, files = demo) {
  const name = /^# in (\S+\.yml)/.exec(yaml)?.[1];
  if (name) {
    const file = name.startsWith('nodes/') ? name : folder + name;
    return new Map(files).set(file, editYaml(files.get(file), leaves(parseYaml(yaml).value)));
  }
  const control = `${folder}kubernetes/control.yml`;
  return new Map(files)
    .set(`${folder}kubernetes/role.yml`, files.get(control))
    .set(control, 'classes:\n- cluster.demo.kubernetes.role\n- cluster.demo.planted\n')
    .set(`${folder}planted.yml`, `${yaml}\n`);
}

/** YAML that sets pillar keys, given as `a:b:c` with the value as it is to be written. */
export function pillar(settings, file?) {
  const lines = [...(file ? [`# in ${file}`] : []), 'parameters:'];
  let before = [];
  for (const [key, value] of Object.entries(settings)) {
    const steps = key.replace(/^nic:/, 'linux:network:interface:').split(':');
    const shared = steps.findIndex((step, index) => step !== before[index]);
    lines.push(...steps.map((step, index) => `${'  '.repeat(index + 1)}${step}:`).slice(shared));
    lines[lines.length - 1] += ` ${value}`;
    before = steps;
  }
  return lines.join('\n');
}

export function replaced(files, file, old, text) {
  if (!files.get(file)?.includes(old)) throw new Error(`${file} does not hold ${old}`);
  return new Map(files).set(
    file,
    files.get(file).replace(old, () => text),
  );
}

export const exampleOf = (id) => rules.find((rule) => rule.id === id).example;

const lineOf = (files, { file, line }) => (files.get(file) ?? '').split('\n')[line - 1]?.trim();

function fixOutcome(project, finding) {
  const outcome = applyChange(project, applyFix, { id: finding.id });
  if (!outcome.ok) return `refused: ${outcome.message}`;
  const after = checkProject(projectFor(applyEdits(project.model.files, outcome.edits)));
  return after.some(({ message }) => message === finding.message) ? 'does not mend it' : 'mends it';
}

/** A rule's findings as a user reads them: message, line, nodes, and what the fix achieves. */
export function found(id, model = exampleOf(id)) {
  const files = typeof model === 'string' ? plant(model) : model;
  const project = projectFor(files);
  return checkProject(project)
    .filter(({ rule }) => rule === id)
    .map((finding) => ({
      severity: finding.severity,
      message: finding.message,
      at: [finding.file.replace(folder, ''), lineOf(files, finding)],
      on: finding.nodes
        .map((node) => node.split('.')[0])
        .sort()
        .join(' '),
      fix: finding.fixLabel && {
        label: finding.fixLabel,
        isSafe: finding.isFixSafe,
        outcome: fixOutcome(project, finding),
      },
    }));
}

/** A fix after which its finding is gone. */
export const mending = (label) => ({ label, isSafe: false, outcome: 'mends it' });
export const safelyMending = (label) => ({ ...mending(label), isSafe: true });

/** The same findings as one text, to match a pattern against. */
export function report(id, model?) {
  return found(id, model)
    .flatMap(({ severity, message, at, on, fix }) => [
      `${severity}: ${message}`,
      `  at ${at.join(' | ')}`,
      `  on ${on}`,
      ...(fix ? [`  ${fix.isSafe ? 'safe fix' : 'fix'}: ${fix.label} (${fix.outcome})`] : []),
    ])
    .join('\n');
}

export const withoutNodeFiles = (files) => new Map([...files].filter(([file]) => !file.startsWith('nodes/')));
