import { readFileSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { clustersIn } from '../project/class-names';
import { linkedFiles, type Model } from '../project/model';
import type { Files } from '../reclass/files';
import { Inventory } from '../reclass/inventory';
import { configFile, readSettings } from '../reclass/settings';
import { type Entries, InputError } from '../transfer/entries';
import { checkZipSize } from '../transfer/limits';
import { holdsOnlyLayers } from '../transfer/open/lend-layers';
import { openWorkspace, requireModels } from '../transfer/open/open-workspace';
import { type ModelLocation, type Workspace, zipPathOf } from '../transfer/workspace';
import { ModelError, UsageError } from './command';
import { readFolder } from './read-folder';

export interface LoadedModel extends Workspace {
  /** Where a file of the model lies on disk. Absent for a zip. */
  readonly diskPathOf?: (file: string) => string;
}

function reachedFiles(model: Model): Files {
  return new Map([...model.layers, ...linkedFiles(model), ...model.files]);
}

export function openOnlyModel(entries: Entries): Workspace {
  if (![...entries.keys()].some((path) => /(^|\/)classes\//.test(path)) && holdsOnlyLayers(entries)) {
    throw new InputError(
      'These are system or service classes, not a model. Name a model that has them under its classes folder.',
    );
  }
  const [location, ...others] = requireModels(entries);
  if (others.length > 0) {
    const roots = [location, ...others].map(({ root }) => root).join(', ');
    throw new InputError(`There are several models here: ${roots}. Name the folder of one.`);
  }
  const workspace = openWorkspace(entries, location);
  // A class that cannot be read fails the nodes that need it. A node would just go missing.
  const { classesFolder } = readSettings(reachedFiles(workspace.model).get(configFile)).settings;
  for (const { file, message } of workspace.packaging.omissions) {
    if (!file.startsWith(classesFolder) && !file.includes('/._')) throw new InputError(message);
    process.stderr.write(`cluster-model: warning: ${message}\n`);
  }
  return workspace;
}

function diskPath(folder: string, location: ModelLocation, file: string): string {
  if (file.startsWith(location.mount)) return join(folder, zipPathOf(location, file));
  throw new ModelError(
    `${folder} holds only ${location.mount}, so it has no place for ${file}. Name the whole model.`,
  );
}

/** Names the folder, zip or revision whose input is refused. */
export function withSource(source: string, error: unknown): unknown {
  return error instanceof InputError ? new ModelError(`${source}: ${error.message}`) : error;
}

async function readPath(path: string): Promise<LoadedModel> {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new UsageError(`there is no folder or zip at ${path}.`);
  try {
    if (stats.isDirectory()) {
      const workspace = openOnlyModel(readFolder(path));
      return { ...workspace, diskPathOf: (file) => diskPath(path, workspace.packaging, file) };
    }
    if (!stats.isFile()) throw new InputError('This is neither a folder nor a file.');
    checkZipSize(stats.size);
    const { readZip } = await import('../transfer/zip/read-zip');
    return openOnlyModel(await readZip(readFileSync(path), basename(path)));
  } catch (error) {
    throw withSource(path, error);
  }
}

export const clusterOption = { cluster: { type: 'string' } } as const;

/** Refuses a cluster that none of the models has. */
export function requireKnownCluster(cluster: string | undefined, ...models: Model[]): void {
  if (cluster === undefined) return;
  const all = new Set(models.flatMap((model) => clustersIn(model.files, linkedFiles(model), model.layers)));
  const choice = all.size > 0 ? `Choose from ${[...all].join(', ')}.` : 'The model has no classes/cluster.';
  if (!all.has(cluster)) throw new UsageError(`there is no cluster "${cluster}". ${choice}`);
}

/** Opens a folder or a zip by the rules and limits of the app. */
export async function readModel(path: string, cluster?: string): Promise<LoadedModel> {
  const loaded = await readPath(path);
  requireKnownCluster(cluster, loaded.model);
  return { ...loaded, model: { ...loaded.model, cluster } };
}

/**
 * The files as the reclass command would find them: links followed, and nothing stood in or derived.
 * Without a `reclass-config.yml`, the options are the Salt master's.
 */
async function inventoryOf(model: Model): Promise<Inventory> {
  const files = reachedFiles(model);
  const maySetOptions = (text: string): boolean =>
    /\b(ignore_class_notfound|class_mappings|allow_\w+_over)/.test(text);
  if (files.has(configFile) || ![...files.values()].some(maySetOptions)) return new Inventory(files);
  const { inventory } = (await import('../targets/all-targets')).openProject(model);
  return new Inventory(files, undefined, inventory.saltOptions);
}

/** With the names of its nodes, or of those of one cluster. */
export async function loadInventory(
  path: string,
  cluster?: string,
): Promise<{ inventory: Inventory; names: readonly string[] }> {
  const { model } = await readModel(path, cluster);
  const inventory = await inventoryOf(model);
  if (cluster === undefined) return { inventory, names: inventory.nodeNames };
  const project = (await import('../targets/all-targets')).openProject(model);
  return { inventory, names: inventory.nodeNames.filter((name) => project.findNode(name)?.name === name) };
}
