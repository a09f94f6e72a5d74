import type { Model } from '../project/model';
import { applyEdits, type FileEdits, type Place } from '../reclass/files';
import { editYaml, type YamlEdit, YamlEditError } from '../yaml/edit';
import { positionAt } from '../yaml/locate';
import { type Note, Refusal } from './outcome';
import type { EditableProject } from './target';

/** Makes its edits on the draft and returns the label of the undo step, or throws a Refusal. */
export type Change<A> = (draft: Draft, args: A) => string;

/**
 * A model while a change is being made to it. Edits to a file wait until its text or the project
 * is next read, and are then made in one pass: so in a loop, read first and edit afterwards.
 */
export class Draft {
  readonly notes: Note[] = [];
  /** The parts of the model other than its text that the change replaces, such as its links. */
  tables: Partial<Model> = {};
  /** The cluster that the change asked to show. */
  cluster: string | undefined;
  private readonly texts = new Map<string, string | null>();
  private readonly waiting = new Map<string, YamlEdit[]>();
  private latest: EditableProject;
  private isLatestStale = false;

  constructor(readonly before: EditableProject) {
    this.latest = before;
  }

  /** The project with every edit so far. */
  get project(): EditableProject {
    this.makeWaitingEdits();
    if (this.isLatestStale) {
      const { model } = this.before;
      const files = applyEdits(model.files, this.edits);
      this.latest = this.latest.reopen({
        ...model,
        ...this.tables,
        files,
        cluster: this.cluster ?? model.cluster,
      });
      this.isLatestStale = false;
    }
    return this.latest;
  }

  /** The files that differ from those before the change. */
  get edits(): FileEdits {
    this.makeWaitingEdits();
    const { files } = this.before.model;
    return new Map([...this.texts].filter(([file, text]) => text !== (files.get(file) ?? null)));
  }

  private makeWaitingEdits(): void {
    for (const file of [...this.waiting.keys()]) this.text(file);
  }

  /** The text of one of the user's files, or undefined where there is no such file. */
  text(file: string): string | undefined {
    const text = this.texts.has(file)
      ? (this.texts.get(file) ?? undefined)
      : this.before.model.files.get(file);
    const edits = this.waiting.get(file);
    if (!edits) return text;
    this.waiting.delete(file);
    try {
      const edited = editYaml(text ?? '', edits);
      if (edited === (text ?? '')) return text;
      this.write(file, edited);
      return edited;
    } catch (error) {
      if (!(error instanceof YamlEditError)) throw error;
      const place = { file, ...positionAt(text ?? '', error.offset) };
      throw new Refusal(`Cannot change ${file}. ${error.message}`, place);
    }
  }

  /** Edits a YAML file in place, creating it if need be. */
  edit(file: string, ...edits: YamlEdit[]): void {
    if (edits.length === 0) return;
    const waiting = this.waiting.get(file);
    if (waiting) for (const edit of edits) waiting.push(edit);
    else this.waiting.set(file, edits);
  }

  /** Null deletes the file. */
  write(file: string, text: string | null): void {
    this.waiting.delete(file);
    this.texts.set(file, text);
    this.isLatestStale = true;
  }

  delete(file: string): void {
    this.write(file, null);
  }

  note(message: string, place?: Place, needsConsent?: true): void {
    if (!this.notes.some((note) => note.message === message))
      this.notes.push({ message, place, needsConsent });
  }

  /** Says what else the change does. The page shows that first, and goes on only if the user agrees. */
  ask(message: string): void {
    this.note(message, undefined, true);
  }

  setTables(tables: Partial<Model>): void {
    this.tables = { ...this.tables, ...tables };
    this.isLatestStale = true;
  }

  showCluster(name: string): void {
    this.cluster = name;
    this.isLatestStale = true;
  }
}
