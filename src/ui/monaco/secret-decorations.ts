import { type editor, Range } from 'monaco-editor/editor';
import { secretSpans } from '../../cluster/language/secret-spans';
import styles from './editor.module.css';

export function secretDecorations(text: string): editor.IModelDeltaDecoration[] {
  return secretSpans(text).map(({ line, column, endColumn }) => ({
    range: new Range(line, column, line, endColumn),
    options: { inlineClassName: styles.secret },
  }));
}
