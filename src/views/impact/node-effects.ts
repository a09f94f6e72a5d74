import { SecretMask } from '../../language/mask-secrets';
import { Project } from '../../project/project';
import type { ResolvedNode } from '../../reclass/resolved-node';
import type { Preview } from '../../spec/preview';
import { printFlow, printYaml } from '../../yaml/print';
import type { Value } from '../../yaml/value';
import { previewContent } from '../preview/view-content';
import type { PillarComparer } from './pillar-changes';
import { diffLines } from 'diff';

/** One thing that changes on a node. */
export interface Effect {
  readonly kind: 'node' | 'fault' | 'file' | 'pillar';
  /** The pillar key or the rendered file; for the other kinds, a sentence. */
  readonly subject: string;
  /** Each starts with `-` or `+`. */
  readonly lines: readonly string[];
}

export interface FoundEffect {
  /** Equal for identical effects. It holds real values, so a change of a masked secret still counts. */
  readonly identity: string;
  readonly describe: () => Effect;
}

export function plainEffect(kind: Effect['kind'], subject: string): FoundEffect {
  return { identity: `${kind} ${subject}`, describe: () => ({ kind, subject, lines: [] }) };
}

const linesOf = (text: string): string[] =>
  text.match(/[^\n]*\n|[^\n]+/g)?.map((line) => line.trimEnd()) ?? [];

/** The lines that differ in the real texts, taken from the shown ones, which have the same numbers. */
function changedLines(real: readonly [string, string], shown = real): string[] {
  const [before, after] = shown.map(linesOf) as [string[], string[]];
  return diffLines(...real).flatMap(({ added, removed, count }) => {
    const [gone, come] = [before.splice(0, added ? 0 : count), after.splice(0, removed ? 0 : count)];
    if (removed) return gone.map((line) => `-${line}`);
    return added ? come.map((line) => `+${line}`) : [];
  });
}

function pair<T, U>(both: readonly [T, T], map: (side: T, index: 0 | 1) => U): [U, U] {
  return [map(both[0], 0), map(both[1], 1)];
}

function pillarEffects(pillars: [Value, Value], comparer: PillarComparer, reveal: boolean): FoundEffect[] {
  let mask: SecretMask | undefined;
  return comparer.changes(...pillars).map(({ path, before, after }) => {
    const subject = path.join(':');
    const sides = [before, after] as const;
    const describe = (): Effect => {
      const hide = (mask ??= new SecretMask(pillars, reveal));
      const real = pair(sides, (value) => (value === undefined ? '' : printYaml(value)));
      const shown = pair(sides, (value) => (value === undefined ? '' : printYaml(hide.value(value, path))));
      return { kind: 'pillar', subject, lines: changedLines(real, shown) };
    };
    const values = sides.map((value) => (value === undefined ? '' : printFlow(value)));
    return { identity: ['pillar', subject, ...values].join('\n'), describe };
  });
}

function textOfPreview({ text, errors = [] }: Partial<Pick<Preview, 'text' | 'errors'>> = {}): string {
  return (text ?? '') + errors.map(({ message }) => `(Error: ${message})\n`).join('');
}

function fileEffects(
  projects: readonly [Project, Project],
  pillars: [Value, Value],
  reveal: boolean,
): FoundEffect[] {
  const rendered = pair(pillars, (pillar, side) => projects[side].render(pillar));
  return [...new Set(rendered.flat().map(({ path }) => path))].flatMap((subject) => {
    const previews = pair(rendered, (side) => side.find(({ path }) => path === subject));
    const real = pair(previews, (preview) => textOfPreview(preview));
    if (real[0] === real[1]) return [];
    const describe = (): Effect => {
      const shown = pair(previews, (preview, side) =>
        textOfPreview(preview && previewContent(preview, pillars[side], reveal)),
      );
      return { kind: 'file', subject, lines: changedLines(real, shown) };
    };
    return { identity: ['file', subject, ...changedLines(real)].join('\n'), describe };
  });
}

function faultEffects(before: ResolvedNode, after: ResolvedNode): FoundEffect[] {
  if (after.faults.length === 0) {
    return before.faults.length > 0 ? [plainEffect('node', 'reclass no longer refuses the node.')] : [];
  }
  return after.faults
    .filter(({ message }) => !before.faults.some((old) => old.message === message))
    .map(({ message }) => plainEffect('fault', `reclass now refuses the node. ${message}`));
}

export function nodeEffects(
  projects: readonly [before: Project, after: Project],
  name: string,
  comparer: PillarComparer,
  revealSecrets: boolean,
): FoundEffect[] {
  const [before, after] = pair(projects, (project) => project.resolve(name));
  const pillars: [Value, Value] = [before.parameters, after.parameters];
  const inPillar = pillarEffects(pillars, comparer, revealSecrets);
  const inFiles = inPillar.length > 0 ? fileEffects(projects, pillars, revealSecrets) : [];
  const [had, has] = pair([before, after], ({ applications }) =>
    applications.map((state) => `${state}\n`).join(''),
  );
  const lines = had === has ? [] : changedLines([had, has]);
  const inStates: FoundEffect = {
    identity: ['applications', ...lines].join('\n'),
    describe: () => ({
      kind: 'node',
      subject: `The states that ${projects[1].target.label} applies change.`,
      lines,
    }),
  };
  return [...faultEffects(before, after), ...(lines.length > 0 ? [inStates] : []), ...inFiles, ...inPillar];
}
