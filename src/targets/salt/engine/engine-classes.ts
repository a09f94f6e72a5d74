import { classesIn } from '../../../edit/class-list';
import type { Draft } from '../../../edit/draft';
import { kubernetesFile, requireFile } from '../../../edit/sources';
import type { EngineClass } from '../../../engines/salt-part';
import { classTemplate } from '../../../engines/salt-parts';
import type { Project } from '../../../project/project';
import type { Engine } from '../../../spec/engine';
import { parseYaml } from '../../../yaml/parse';
import { textOf } from '../../../yaml/plain';
import { dig } from '../../../yaml/value';
import { kubeletSamples } from './kubelet-samples';

export const engineClasses: readonly EngineClass[] = ['init', 'common', 'control'];

export function engineFile(project: Project, family: string, own: EngineClass): string {
  return kubernetesFile(project, `${family}/${own}`);
}

export function engineClassName(project: Project, family: string, own: EngineClass): string {
  return `cluster.${project.cluster}.kubernetes.${family}${own === 'init' ? '' : `.${own}`}`;
}

/** The class that brings the kubelet to both roles; or, where they share none, each role's own. */
function kubeletFiles(project: Project): string[] {
  const samples = kubeletSamples(project);
  const shared = samples[0]?.mergeOrder.findLast(
    (file) =>
      project.isEditable(file) &&
      samples.every(({ mergeOrder }) => mergeOrder.includes(file)) &&
      !project.master?.mergeOrder.includes(file) &&
      classesIn(project.model.files.get(file)).some((name) =>
        /^\w+\.kubernetes\.pool\./.test(textOf(name) ?? ''),
      ),
  );
  return shared
    ? [shared]
    : (['control', 'compute'] as const).flatMap((role) => project.roleFile(role) ?? []);
}

function includersOf(project: Project, own: EngineClass): string[] {
  if (own === 'common') return kubeletFiles(project);
  if (own === 'control') return [requireFile(project.roleFile('control'), 'class for the control nodes')];
  const usual = kubernetesFile(project, 'init');
  const isShared = kubeletSamples(project).every(({ mergeOrder }) => mergeOrder.includes(usual));
  return [isShared ? usual : requireFile(project.clusterFile, 'class that all its nodes share')];
}

/** Writes an engine's classes as they come, and includes each after the shared layers that it overrides. */
export function addEngineClasses(draft: Draft, engine: Engine): void {
  const { project } = draft;
  const { family } = engine;
  for (const own of engineClasses) {
    draft.write(engineFile(project, family, own), classTemplate(engine, own));
    for (const file of includersOf(project, own)) {
      const text = draft.text(file) ?? '';
      const classes = classesIn(text);
      const value = engineClassName(project, family, own);
      const index = classes.findLastIndex((name) => !textOf(name)?.startsWith('cluster.')) + 1;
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
