import { LRUCache } from 'lru-cache';
import { editor, Range } from 'monaco-editor/editor';
import { editOf, type LineChange, lineChanges } from './line-changes';
import { createTextModel } from './monaco';
import { editStoredText, shownText } from './stored-text';
import styles from './editor.module.css';

const views = new LRUCache<string, editor.ICodeEditorViewState>({ max: 50 });

function markOf({ newLine, added }: LineChange): editor.IModelDeltaDecoration {
  return {
    range: new Range(newLine, 1, newLine + Math.max(added.length - 1, 0), 1),
    options: {
      isWholeLine: true,
      className: added.length > 0 ? styles.changed : styles.removed,
      marginClassName: added.length > 0 ? styles.changedMargin : undefined,
      overviewRuler: {
        color: { id: 'editorOverviewRuler.addedForeground' },
        position: editor.OverviewRulerLane.Left,
      },
    },
  };
}

interface DocumentOptions {
  readonly id: string;
  readonly text: string;
  readonly language: string;
  readonly firstLine?: number;
  readonly onEdit: (text: string) => void;
}

/** One text in an editor, kept in step with its stored form in both directions. */
export class CodeDocument {
  private readonly id: string;
  private readonly model: editor.ITextModel;
  private readonly marks: editor.IEditorDecorationsCollection;
  private stored: string;
  private isFollowing = false;

  constructor(
    private readonly view: editor.IStandaloneCodeEditor,
    { id, text, language, firstLine, onEdit }: DocumentOptions,
  ) {
    this.id = id;
    this.stored = text;
    this.model = createTextModel(shownText(text), language);
    view.setModel(this.model);
    const remembered = views.get(id);
    if (remembered) view.restoreViewState(remembered);
    else if (firstLine) view.setScrollTop(view.getTopForLineNumber(firstLine) - 4);
    this.marks = view.createDecorationsCollection();
    this.model.onDidChangeContent(({ changes }) => {
      if (this.isFollowing) return;
      this.marks.clear();
      this.stored = editStoredText(this.stored, changes);
      onEdit(this.stored);
    });
  }

  /** Takes over a text that changed elsewhere. */
  follow(text: string, { mark }: { readonly mark: boolean }): void {
    this.stored = text;
    if (!mark) this.marks.clear();
    const changes = lineChanges(this.model.getValue(), shownText(text));
    if (changes.length === 0) return;
    this.isFollowing = true;
    const [firstUndo] = this.model.applyEdits(changes.map(editOf), true);
    this.isFollowing = false;
    if (!mark) return;
    // With the focus here the change is an undo, after which the caret belongs where it happened.
    if (firstUndo && this.view.hasTextFocus()) this.view.setPosition(Range.getEndPosition(firstUndo.range));
    this.mark(changes);
  }

  mark(changes: readonly LineChange[]): void {
    this.marks.set(changes.map(markOf));
    this.reveal(changes.map(({ newLine }) => Math.min(newLine, this.model.getLineCount())));
  }

  private reveal(lines: readonly number[]): void {
    const inView = this.view.getVisibleRanges();
    const isInView = (line: number): boolean =>
      inView.some((range) => range.startLineNumber <= line && line <= range.endLineNumber);
    const [first] = lines;
    if (first && !lines.some(isInView)) this.view.revealLineInCenter(first, editor.ScrollType.Immediate);
  }

  dispose(): void {
    views.set(this.id, this.view.saveViewState() ?? undefined);
    this.model.dispose();
  }
}
