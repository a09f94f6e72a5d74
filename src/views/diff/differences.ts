import type { StructuredPatchHunk as Hunk } from 'diff';
import type { SecretMask } from '../../language/mask-secrets';
import type { Preview } from '../../spec/preview';
import type { Given, NodeStatus } from '../../targets/effects';
import { entriesOf } from '../../yaml/plain';
import { printYaml } from '../../yaml/print';
import type { Value } from '../../yaml/value';
import { maskedText } from '../preview/view-content';
import { hunkLines, hunksOf, isChangedLine } from './hunks';
import type { ShownChange } from './model-diff';
import { type PillarChange, PillarComparer } from './pillar-changes';

/** A change with its real values, so that one of a secret counts too. Only `show` may leave the core. */
export interface Difference {
  readonly kind: ShownChange['kind'];
  readonly subject: string;
  /** The lines that go and come. */
  readonly changedLines: readonly string[];
  /** The keys that a setting holds, or that decide a file's changed lines. */
  readonly keys: readonly string[];
  readonly show: (mask: SecretMask) => ShownChange;
}

function statusOf(before: unknown, after: unknown): NodeStatus {
  return before === undefined ? 'added' : after === undefined ? 'removed' : 'changed';
}

function leafKeys(key: string, value: Value | undefined): string[] {
  const entries = entriesOf(value);
  return entries.length === 0 ? [key] : entries.flatMap(([name, each]) => leafKeys(`${key}:${name}`, each));
}

const printed = (value: Value | undefined): string => (value === undefined ? '' : printYaml(value));

/** Compares what nodes are given. Most are given the same, which it compares once. */
export class Differences {
  readonly values = new PillarComparer();
  private readonly known = new Map<string, { hunks: Hunk[]; changedLines: string[] }>();

  between(before: Given, after: Given): Difference[] {
    const paths = new Set([...after.files, ...before.files].map(({ path }) => path));
    const at = ({ files }: Given, path: string): Preview | undefined =>
      files.find((file) => file.path === path);
    return [
      ...[...paths].flatMap((path) => this.ofFile(path, at(before, path), at(after, path)) ?? []),
      ...this.values
        .changes(before.settings, after.settings)
        .flatMap((change) => (change.isOnlyOrder ? [] : this.ofSetting(change))),
    ];
  }

  private compare(before: string, after: string): { hunks: Hunk[]; changedLines: string[] } {
    const key = `${before.length} ${before}${after}`;
    let result = this.known.get(key);
    if (!result) {
      const hunks = hunksOf(before, after);
      result = { hunks, changedLines: hunks.flatMap(({ lines }) => lines.filter(isChangedLine)) };
      this.known.set(key, result);
    }
    return result;
  }

  private ofFile(subject: string, before?: Preview, after?: Preview): Difference | undefined {
    if (before?.text === after?.text) return undefined;
    const { hunks, changedLines } = this.compare(before?.text ?? '', after?.text ?? '');
    const keys = [before, after].flatMap((side, index) => {
      const lines = side?.text?.split('\n') ?? [];
      const changed = new Set(changedLines);
      return (side?.annotations ?? []).flatMap(({ line, path }) =>
        path && changed.has('-+'.charAt(index) + lines[line - 1]) ? path.join(':') : [],
      );
    });
    const status = statusOf(before?.text, after?.text);
    // A node's annotations take far more memory than its text, and only these are needed again.
    const [old, now] = [before, after].map((side) => side && { ...side, annotations: [] });
    const show = (mask: SecretMask): ShownChange => ({
      kind: 'file',
      subject,
      status,
      lines: hunkLines(hunks, old ? maskedText(old, mask) : '', now ? maskedText(now, mask) : ''),
    });
    return { kind: 'file', subject, changedLines, keys, show };
  }

  private ofSetting({ path, before, after }: PillarChange): Difference {
    const subject = path.join(':');
    const { hunks, changedLines } = this.compare(printed(before), printed(after));
    const show = (mask: SecretMask): ShownChange => {
      const [old = '', now = ''] = [before, after].map((value) =>
        value === undefined ? '' : printed(mask.value(value, path)),
      );
      // A masked value may take fewer lines than the real one, and then all of it is shown.
      const isAligned = [[old, before] as const, [now, after] as const].every(
        ([text, value]) => text.split('\n').length === printed(value).split('\n').length,
      );
      const lines = isAligned
        ? hunkLines(hunks, old, now)
        : [...hunksOf(old, ''), ...hunksOf('', now)].flatMap((hunk) => hunk.lines);
      const status = statusOf(before, after);
      return { kind: 'setting', subject: mask.text(subject), status, lines: lines.filter(isChangedLine) };
    };
    const keys = [...new Set([...leafKeys(subject, before), ...leafKeys(subject, after)])];
    return { kind: 'setting', subject, changedLines, keys, show };
  }
}
