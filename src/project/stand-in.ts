import type { Files } from '../reclass/files';
import type { Target } from '../spec/target';
import { byKeys } from '../yaml/revised-map';
import { lentUnitOf } from './class-names';
import { linkedFiles, type Model } from './model';
import { onceEach } from './once-each';

export type SharedLayer = 'system' | 'service';

export interface StandIn {
  /** The layers that the model names classes of, and that neither it nor a lent layer holds. */
  readonly missingLayers: readonly SharedLayer[];
  /** Our bundled classes in their place, and an empty file for each class that those lack too. */
  readonly files: Files;
}

const layers: readonly SharedLayer[] = ['system', 'service'];
const none: StandIn = { missingLayers: [], files: new Map() };

// Found by pattern, because parsing a lent layer of 2,000 files takes seconds.
const listedClass = /[-[,][ \t]*["']?((?:system|service)\.[\w.-]*\w)["']?[ \t]*(?=[\r\n,\]#]|$)/g;

const classFolders = byKeys(
  (paths: string[]) => new Set(paths.map((path) => /^classes\/[^/]+\/(?=.*\.yml$)/.exec(path)?.[0])),
);
const holdsClasses = (files: Files, folder: string): boolean => classFolders(files).has(folder);

// The lent layers are the same map from edit to edit.
const classesNamedIn = onceEach((files: Files): Set<string> => {
  const names = new Set<string>();
  for (const [path, text] of files) {
    if (!path.endsWith('.yml')) continue;
    for (const [, name] of text.matchAll(listedClass)) if (name) names.add(name);
  }
  return names;
});

export function standInFor(model: Model, target: Target): StandIn {
  const own = [model.files, linkedFiles(model)];
  const lacking = layers.filter((layer) => !own.some((files) => holdsClasses(files, `classes/${layer}/`)));
  if (
    lacking.length === 0 ||
    ![...own, model.layers].some((files) => holdsClasses(files, 'classes/cluster/'))
  )
    return none;

  const lent = new Set([...model.layers.keys()].map(lentUnitOf));
  const isWanting = (path: string): boolean =>
    lacking.some((layer) => path.startsWith(`classes/${layer}/`)) && !lent.has(lentUnitOf(path));
  const pathOf = (name: string): string => `classes/${name.replaceAll('.', '/')}`;
  const wanted = (files: Files): string[] =>
    [...classesNamedIn(files)].filter((name) => isWanting(pathOf(name)));

  const named = [...wanted(model.files), ...wanted(model.layers)];
  if (named.length === 0) return none;

  const bundled = target.standIn(model.files, model.cluster);
  const files = new Map([...bundled].filter(([path]) => isWanting(path)));
  for (const name of new Set(named.toSorted())) {
    if (files.has(`${pathOf(name)}.yml`) || files.has(`${pathOf(name)}/init.yml`)) continue;
    files.set(`${pathOf(name)}.yml`, `# ${name} is not in this model, and is taken as empty.\n`);
  }
  const missingLayers = lacking.filter(
    (layer) =>
      !holdsClasses(model.layers, `classes/${layer}/`) || named.some((name) => name.startsWith(`${layer}.`)),
  );
  return { missingLayers, files };
}
