// The stored format. A later format adds its migration to `restore`, and nowhere else.
import * as z from 'zod/mini';
import { applyEdits, editsBetween } from '../../reclass/files';
import { carriedPaths } from '../../transfer/carried';
import { entryShape } from '../../transfer/entry-shape';
import type { Workspace } from '../../transfer/workspace';

const currentFormat = 1;

const pairs = <Value extends z.ZodMiniType>(
  value: Value,
): z.ZodMiniArray<z.ZodMiniTuple<[z.ZodMiniString<string>, Value], null>> =>
  z.array(z.tuple([z.string(), value]));

const headerShape = z.object({
  format: z.literal(currentFormat),
  name: z.string(),
  savedAt: z.number(),
  /** The one tab that may write. */
  writer: z.string(),
  origin: z.enum(['new', 'opened']),
  cluster: z.optional(z.string()),
  fileCount: z.number(),
});

/** Written anew only when the model's folder changes. After it come only the files that differ from it, so that a save is small. */
const openedShape = z.object({
  files: pairs(z.string()),
  aliases: pairs(z.string()),
  root: z.string(),
  mount: z.string(),
  extras: pairs(entryShape),
  modes: pairs(z.number()),
  omissions: z.array(z.object({ file: z.string(), message: z.string() })),
});

/** The model's tables of paths. Each is a part of its own, and while it has none it is as it was opened. */
const pathTables = ['aliases', 'links', 'binaries', 'cameFrom'] as const;

const contentShape = z.object({
  opened: openedShape,
  layers: pairs(z.string()),
  edits: pairs(z.nullable(z.string())),
  tables: z.array(z.tuple([z.enum(pathTables), pairs(z.string())])),
});

export type StoredHeader = z.infer<typeof headerShape>;

/** A part's key, less the model's id, and its value. */
export type StoredPart = [key: unknown[], value: unknown];

/** A model exactly as the browser holds it, whatever its format. */
export interface StoredModel {
  readonly header: unknown;
  readonly parts: StoredPart[];
}

/** A stored model that this release must leave alone. */
export class UnreadableError extends Error {}

function checked<Shape extends z.ZodMiniType>(shape: Shape, value: unknown): z.infer<Shape> {
  const result = shape.safeParse(value);
  if (result.success) return result.data;
  const place = result.error.issues[0]?.path.join('.') || 'header';
  throw new UnreadableError(`Its stored data is damaged, at "${place}".`);
}

export function restoreHeader(header: unknown): StoredHeader {
  const format = z.object({ format: z.number() }).safeParse(header).data?.format ?? 0;
  if (format > currentFormat) {
    throw new UnreadableError(
      `It was saved by a newer version of the editor, in format ${format}. This version reads format ${currentFormat}.`,
    );
  }
  return checked(headerShape, header);
}

export function restore(stored: StoredModel): { header: StoredHeader; workspace: Workspace } {
  const header = restoreHeader(stored.header);
  const ofKind = (kind: string): StoredPart[] => stored.parts.filter(([key]) => key[0] === kind);
  const { opened, layers, edits, tables } = checked(contentShape, {
    opened: ofKind('opened')[0]?.[1],
    layers: ofKind('layers')[0]?.[1],
    edits: ofKind('edit').map(([key, text]) => [key[1], text]),
    tables: ofKind('table').map(([key, table]) => [key[1], table]),
  });
  const baseline = new Map(opened.files);
  const files = applyEdits(baseline, new Map(edits));
  if (files.size !== header.fileCount) {
    throw new UnreadableError(
      `Its stored data is damaged: it has ${files.size} files of ${header.fileCount}.`,
    );
  }
  const { root, mount, extras, modes, omissions, aliases } = opened;
  const packaging = { root, mount, extras: new Map(extras), modes: new Map(modes), omissions };
  const model = {
    files,
    layers: new Map(layers),
    aliases: new Map(aliases),
    ...carriedPaths(packaging),
    ...Object.fromEntries(tables.map(([name, table]) => [name, new Map(table)])),
    cluster: header.cluster,
  };
  return { header, workspace: { model, baseline, origin: header.origin, packaging } };
}

export function headerFor(name: string, { model, origin }: Workspace, writer: string): StoredHeader {
  const { cluster, files } = model;
  return { format: currentFormat, name, savedAt: Date.now(), writer, origin, cluster, fileCount: files.size };
}

/** The parts to write, given what is stored already. One whose value is undefined is to be deleted. */
export function changedParts({ model, baseline, packaging }: Workspace, stored?: Workspace): StoredPart[] {
  const parts: StoredPart[] = [];
  if (!stored) {
    const { root, mount, extras, modes, omissions } = packaging;
    const listed = {
      files: [...baseline],
      aliases: [...(model.aliases ?? [])],
      extras: [...extras],
      modes: [...modes],
    };
    parts.push([['opened'], { root, mount, omissions, ...listed }]);
  }
  if (model.layers !== stored?.model.layers) parts.push([['layers'], [...model.layers]]);
  for (const name of pathTables) {
    const table = model[name];
    if (table && table !== stored?.model[name]) parts.push([['table', name], [...table]]);
  }
  for (const [file, text] of editsBetween(stored?.model.files ?? baseline, model.files)) {
    parts.push([['edit', file], text === (baseline.get(file) ?? null) ? undefined : text]);
  }
  return parts;
}
