import { useModelStore } from '../model-store';
import { type Save, writeModel } from './records';
import { describeStorageFailure, forgetUnsaved, keepUnsaved, useSaveState } from './save-state';
import { announceEditing, tellOtherTabs, thisTab } from './tabs';

/** Saves the open model at each change. Edits made during a write go together in the next. */
export class Autosave {
  #save: Save;
  #writing: Promise<void> | undefined;
  readonly #stops: (() => void)[];

  constructor(
    save: Save,
    private readonly onLost: () => void,
  ) {
    this.#save = save;
    const unsubscribe = useModelStore.subscribe(({ workspace, name }) => {
      if (!workspace) return;
      const isRenamed =
        this.#save.isRenamed || (name !== this.#save.name && workspace !== this.#save.workspace);
      this.#save = { ...this.#save, name, workspace, isRenamed };
      void this.flush();
    });
    this.#stops = [unsubscribe, announceEditing(save.id)];
    void this.flush();
  }

  get isSaved(): boolean {
    return this.#save.workspace === this.#save.stored;
  }

  /** Settles once all is saved, or the attempt has failed. */
  async flush(): Promise<void> {
    if (!this.isSaved) this.#writing ??= this.#write();
    await this.#writing;
  }

  stop(): void {
    for (const stop of this.#stops) stop();
  }

  async #write(): Promise<void> {
    const { id } = this.#save;
    // A failure stays in view until a save succeeds.
    if (useSaveState.getState().status !== 'failed') useSaveState.setState({ status: 'saving' });
    try {
      while (!this.isSaved) {
        const save = this.#save;
        if (!(await writeModel(save, thisTab))) return this.onLost();
        this.#save = { ...this.#save, stored: save.workspace, isRenamed: this.#save.name !== save.name };
        tellOtherTabs('changed', id);
      }
      forgetUnsaved(id);
      useSaveState.setState({ status: 'saved', problem: undefined });
    } catch (error) {
      keepUnsaved(this.#save);
      useSaveState.setState({ status: 'failed', problem: describeStorageFailure(error) });
    } finally {
      this.#writing = undefined;
    }
  }
}
