import type { Engine } from '../spec/engine';
import { engines } from './all-engines';
import type { EngineClass, SaltPart } from './salt-part';

const parts = import.meta.glob<SaltPart>('./*/salt/part.ts', { import: 'default', eager: true });
const classes = import.meta.glob<string>('./*/salt/classes/**/*.yml', {
  query: '?raw',
  import: 'default',
  eager: true,
});

/** By the formula's name for the engine, in the order of the list of engines. */
export const saltParts: ReadonlyMap<string, SaltPart> = new Map(
  engines.flatMap(({ family }) => {
    const part = parts[`./${family}/salt/part.ts`];
    return part ? [[family, part] as const] : [];
  }),
);

export function classTemplate({ id, family }: Engine, name: EngineClass): string {
  const folder = `./${family}/salt/classes`;
  return classes[`${folder}/${id}/${name}.yml`] ?? classes[`${folder}/${name}.yml`] ?? '';
}
