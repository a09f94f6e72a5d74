import type { Draft } from '../../../edit/draft';
import { requireFile } from '../../../edit/sources';
import { clusterFolder } from '../../../project/class-names';
import type { Project } from '../../../project/project';
import { type EngineFamily, type EngineId, engines } from '../../../spec/engine';
import { parseYaml } from '../../../yaml/parse';
import { dig, isList, type Value } from '../../../yaml/value';
import { kubeletSamples } from './kubelet-samples';

const templates = import.meta.glob<string>('../../../engines/*/salt/classes/**/*.yml', {
  query: '?raw',
  import: 'default',
  eager: true,
});

/** An engine has three classes: its parameters, the keys of every kubelet node, and those of control nodes. */
export type EnginePart = 'init' | 'common' | 'control';

export const engineParts: readonly EnginePart[] = ['init', 'common', 'control'];

export function engineTemplate(engine: EngineId, part: EnginePart): string {
  return (
    templates[
      `../../../engines/${engines[engine].family}/salt/classes/${engine.startsWith('open') ? `${engine}/` : ''}${part}.yml`
    ] ?? ''
  );
}

export function engineFile(project: Project, family: EngineFamily, part: EnginePart): string {
  return `${clusterFolder(project.cluster ?? '')}kubernetes/${family}/${part}.yml`;
}

export function engineClass(project: Project, family: EngineFamily, part: EnginePart): string {
  return `cluster.${project.cluster}.kubernetes.${family}${part === 'init' ? '' : `.${part}`}`;
}

export function classesIn(text: string | undefined): readonly Value[] {
  const classes = dig(parseYaml(text ?? '').value, 'classes');
  return isList(classes) ? classes : [];
}

/** The class that brings the kubelet to both roles; or, where they share none, each role's own. */
function kubeletFiles(project: Project): string[] {
  const samples = kubeletSamples(project);
  const shared = samples[0]?.mergeOrder.findLast(
    (file) =>
      project.isEditable(file) &&
      samples.every(({ mergeOrder }) => mergeOrder.includes(file)) &&
      !project.master?.mergeOrder.includes(file) &&
      classesIn(project.model.files.get(file)).some((name) => /^\w+\.kubernetes\.pool\./.test(String(name))),
  );
  return shared
    ? [shared]
    : (['control', 'compute'] as const).flatMap((role) => project.roleFile(role) ?? []);
}

function includersOf(project: Project, part: EnginePart): string[] {
  if (part === 'common') return kubeletFiles(project);
  if (part === 'control') return [requireFile(project.roleFile('control'), 'class for the control nodes')];
  const usual = `${clusterFolder(project.cluster ?? '')}kubernetes/init.yml`;
  const isShared = kubeletSamples(project).every(({ mergeOrder }) => mergeOrder.includes(usual));
  return [isShared ? usual : requireFile(project.clusterFile, 'class that all its nodes share')];
}

/** Writes an engine's classes as they come, and includes each after the shared layers that it overrides. */
export function addEngineClasses(draft: Draft, engine: EngineId): void {
  const { project } = draft;
  const { family } = engines[engine];
  for (const part of engineParts) {
    draft.write(engineFile(project, family, part), engineTemplate(engine, part));
    for (const file of includersOf(project, part)) {
      const text = draft.text(file) ?? '';
      const classes = classesIn(text);
      const value = engineClass(project, family, part);
      const index = classes.findLastIndex((name) => !String(name).startsWith('cluster.')) + 1;
      if (dig(parseYaml(text).value, 'classes') === undefined && text.startsWith('parameters:')) {
        draft.write(
          file,
          `classes:\n- ${value}\n`.replaceAll('\n', text.includes('\r\n') ? '\r\n' : '\n') + text,
        );
      } else {
        draft.edit(file, { append: ['classes'], value, index });
      }
    }
  }
}
