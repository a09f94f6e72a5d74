import { servesEveryCluster } from '../../project/class-names';
import { expandClassName, foreignPillar, resolvedFor } from '../../project/file-context';
import { mentionsIn } from '../../project/mentions';
import { isYamlPath } from '../../project/paths';
import type { Project } from '../../project/project';
import { absoluteClassName } from '../../reclass/entity';
import type { Place } from '../../reclass/files';
import { positionAt } from '../../yaml/locate';
import type { Path, Value } from '../../yaml/value';
import type { Draft } from '../draft';

interface ListedClass {
  readonly place: Place;
  readonly sourcePath: Path;
  readonly written: string;
  /** With its references resolved, which leaves a relative name relative. */
  readonly expand: (text: string) => string;
  /** The class that it means. */
  readonly name: string;
}

const hasReference = (name: string): boolean => /\$\{|<</.test(name);

/** The class lists of these files, and of every file that may name one of their classes. */
function listedClasses(project: Project, files: readonly string[]): ListedClass[] {
  const { inventory } = project;
  const own = new Set(files);
  const words = [...new Set(files.flatMap((file) => inventory.classNameOf(file)?.split('.').at(-1) ?? []))];
  const candidates = [...project.model.files, ...project.model.layers].filter(
    ([file, text]) => isYamlPath(file) && (own.has(file) || words.some((word) => text.includes(word))),
  );
  // A shared class means each cluster in turn, and here the one whose files are at stake.
  const pillarFor = (file: string): Value | undefined =>
    foreignPillar(project, servesEveryCluster(file) ? (files[0] ?? file) : file) ??
    resolvedFor(project, { file })?.parameters;
  return candidates.flatMap(([file, text]) =>
    mentionsIn(text).flatMap((mention) => {
      if (mention.kind !== 'class') return [];
      const { name: written, sourcePath, start } = mention;
      const pillar = hasReference(written) ? pillarFor(file) : undefined;
      const name = absoluteClassName(expandClassName(written, pillar), inventory.classNameOf(file) ?? '');
      const place = { file, line: positionAt(text, start).line };
      return { place, sourcePath, written, name, expand: (part: string) => expandClassName(part, pillar) };
    }),
  );
}

/** A new name written with the old one's references, or undefined where they do not lead to it. */
function respelled({ written, expand }: ListedClass, name: string): string | undefined {
  const head = /^.*[}>]/.exec(written)?.[0] ?? '';
  const meaning = expand(head);
  return name.startsWith(meaning) ? head + name.slice(meaning.length) : undefined;
}

function noteLeft(draft: Draft, left: readonly ListedClass[], consequence: string): void {
  const [first] = left;
  const others =
    left.length > 1
      ? `, as ${left.length === 2 ? 'does 1 other list' : `do ${left.length - 1} other lists`}`
      : '';
  if (first)
    draft.note(`${first.place.file} still names ${first.written}${others}. ${consequence}`, first.place);
}

/** Warns of the class lists that name a class which is being deleted. */
export function noteUsesOf(draft: Draft, deleted: readonly string[]): void {
  const gone = new Set(deleted);
  const { inventory } = draft.before;
  // A shared list that goes by the cluster's name means nothing for a cluster that is gone.
  const isClusterGone = !draft.project.clusters.includes(draft.before.cluster ?? '');
  const left = listedClasses(draft.before, deleted).filter(
    ({ place, name, written }) =>
      !gone.has(place.file) &&
      gone.has(inventory.classFile(name) ?? '') &&
      !(isClusterGone && servesEveryCluster(place.file) && hasReference(written)),
  );
  noteLeft(draft, left, 'reclass refuses a node that includes a missing class.');
}

/** Makes every class list mean what it did before the files moved. */
export function updateClassLists(draft: Draft, moves: ReadonlyMap<string, string>): void {
  const [before, after] = [draft.before.inventory, draft.project.inventory];
  const left: ListedClass[] = [];
  for (const listed of listedClasses(draft.before, [...moves.keys()])) {
    const file = moves.get(listed.place.file) ?? listed.place.file;
    const movedTo = moves.get(before.classFile(listed.name) ?? '');
    const wanted = movedTo === undefined ? listed.name : after.classNameOf(movedTo);
    if (wanted === absoluteClassName(listed.expand(listed.written), after.classNameOf(file) ?? '')) continue;
    const value = wanted && respelled(listed, wanted);
    const servesOthers =
      draft.before.clusters.length > 1 &&
      servesEveryCluster(listed.place.file) &&
      hasReference(listed.written);
    if (value && !servesOthers && draft.before.model.files.has(listed.place.file))
      draft.edit(file, { set: listed.sourcePath, value });
    else left.push({ ...listed, place: { ...listed.place, file } });
  }
  noteLeft(draft, left, 'That could not be updated, so change it by hand.');
}
