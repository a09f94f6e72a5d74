import { checkInSteps } from '../../checks/check-project';
import { findingsAtVersion } from '../../checks/next-version';
import { changeDraft } from '../../edit/apply-change';
import { type Change, Draft } from '../../edit/draft';
import { type Outcome, Refusal } from '../../edit/outcome';
import type { EditableProject } from '../../edit/target';
import { type Model, modelOf } from '../../project/model';
import type { Project } from '../../project/project';
import type { Files } from '../../reclass/files';
import { openProject, targetOf } from '../../targets/all-targets';
import { migrate } from '../../transfer/migrate';
import { compareWithEarlier } from '../../views/diff/compare-models';
import { applyPatch, changesNothing, type ModelPatch, patchBetween } from '../model-patch';
import type { Question } from '../preview-first';
import { changes } from './changes';
import type { ChangeName, JobName, Progress, QueryName } from './protocol';
import { queries } from './queries';

/** Neither, for a target that has no deployment folder. */
function* deploymentOrReason(project: Project): Generator<Progress, { files?: Files; reason?: string }> {
  const { deployment } = targetOf(project);
  try {
    return { files: deployment && (yield* deployment(project)) };
  } catch (error) {
    if (error instanceof Refusal) return { reason: error.message };
    throw error;
  }
}

/** Work over all nodes. A job yields often, which lets it report progress and be cancelled. */
export const jobs = {
  diff: compareWithEarlier,
  check: checkInSteps,
  findingsAtVersion,
  deployment: deploymentOrReason,
  migrate,
} satisfies Record<string, (project: EditableProject, args: never) => Iterator<Progress, unknown>>;

export type JobSlice = { done: false; progress: Progress } | { done: true; result: unknown };

export interface Proposal {
  readonly outcome: Outcome;
  readonly answers: ReadonlyMap<Question, unknown>;
}

type Query = (project: Project, args: unknown) => unknown;
type Job = (project: Project, args: unknown) => Iterator<Progress, unknown>;

const sliceMs = 8;

/** The worker's side: a copy of the page's model, and what is derived from it. */
export class Host {
  #model: Model = modelOf(new Map());
  #project: EditableProject | undefined;
  /** After the last accepted change or undo, which the next update most likely commits. */
  #proposed: EditableProject | undefined;
  readonly #running = new Map<number, Iterator<Progress, unknown>>();

  update(patch: ModelPatch): void {
    this.#model = applyPatch(this.#model, patch);
    const proposed = this.#proposed;
    this.#proposed = undefined;
    // The change resolved nodes to verify itself, and the preview is about to ask for the same ones.
    if (proposed && changesNothing(patchBetween(proposed.model, this.#model), proposed.model)) {
      this.#model = proposed.model;
      this.#project = proposed;
    }
  }

  query(name: QueryName, args: unknown): unknown {
    return (queries[name] as Query)(this.#currentProject(), args);
  }

  change(name: ChangeName, args: unknown): Outcome {
    const draft = new Draft(this.#currentProject());
    const outcome = changeDraft(draft, changes[name] as Change<unknown>, args);
    this.#proposed = outcome.ok ? draft.project : undefined;
    return outcome;
  }

  /** A change, with the answers to questions about the model that it would make. */
  propose(name: ChangeName, args: unknown, questions: readonly Question[]): Proposal {
    return { outcome: this.change(name, args), answers: this.#answer(questions) };
  }

  /** The same for an undo or a redo, whose patch the page has. */
  answerAfter(patch: ModelPatch, questions: readonly Question[]): Proposal['answers'] {
    this.#proposed = this.#currentProject().reopen(applyPatch(this.#model, patch));
    return this.#answer(questions);
  }

  #answer(questions: readonly Question[]): Proposal['answers'] {
    const answers = new Map<Question, unknown>();
    for (const question of questions) {
      if (!this.#proposed) break;
      const asked = JSON.parse(question) as { name: QueryName; args: unknown };
      try {
        answers.set(question, (queries[asked.name] as Query)(this.#proposed, asked.args));
      } catch {
        // The change holds all the same. The page asks again by itself, and shows the failure then.
      }
    }
    return answers;
  }

  /**
   * Works on a job for a moment, and starts it if this worker does not know it. The page asks for
   * each slice, so it cancels a job by asking no more.
   */
  continueJob(id: number, name: JobName, args: unknown): JobSlice {
    const job = this.#running.get(id) ?? (jobs[name] as Job)(this.#currentProject(), args);
    this.#running.set(id, job);
    const deadline = performance.now() + sliceMs;
    for (;;) {
      const step = job.next();
      if (step.done) return { done: true, result: step.value };
      if (performance.now() > deadline) return { done: false, progress: step.value };
    }
  }

  endJob(id: number): void {
    this.#running.delete(id);
  }

  #currentProject(): EditableProject {
    return (this.#project = this.#project?.reopen(this.#model) ?? openProject(this.#model));
  }
}
