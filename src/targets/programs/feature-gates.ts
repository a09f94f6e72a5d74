import type { Path } from '../../yaml/value';
import { explainAbsence, type UpstreamRefusal } from './refusal';
import { rowsAt, type TableName } from './tables';

const wholeStage: Readonly<Record<string, string>> = { alpha: 'AllAlpha', beta: 'AllBeta' };

/** The feature gates of one program, with what the user gave for them. */
export class Gates {
  readonly #rows: ReadonlyMap<string, string>;

  constructor(
    readonly table: TableName,
    readonly minor: number,
    readonly given: ReadonlyMap<string, boolean>,
  ) {
    this.#rows = rowsAt(table, minor);
  }

  /** A gate that a version no longer has counts as on, since its feature stayed. */
  isOn(name: string): boolean {
    const [stage = '', usual = 'on', locked] = this.#rows.get(name)?.split(' ') ?? [];
    const chosen =
      locked || !stage ? undefined : (this.given.get(name) ?? this.given.get(wholeStage[stage] ?? ''));
    return chosen ?? usual === 'on';
  }

  *refusals(reader: string, pathOf: (name: string) => Path): Iterable<UpstreamRefusal> {
    const { table, minor, given } = this;
    for (const [name, isOn] of given) {
      const state = this.#rows.get(name);
      const path = pathOf(name);
      if (!state) {
        const start = `${reader} 1.${minor} has no feature gate ${name}`;
        const absence = explainAbsence(start, name, { table, minor, row: name, others: this.#rows.keys() });
        yield { topic: 'gate', path, isAboutKey: true, ...absence };
      } else if (table === 'gates' && isOn !== this.isOn(name)) {
        // kubeadm takes either value for a locked gate of its own.
        yield {
          topic: 'gate',
          path,
          message: `The feature gate ${name} is locked to ${!isOn} in 1.${minor}.`,
          isDropped: true,
        };
      }
    }
    if (table === 'gates' && given.size > 0) yield* this.#unmetNeeds(pathOf);
  }

  *#unmetNeeds(pathOf: (name: string) => Path): Iterable<UpstreamRefusal> {
    for (const [name, needs] of rowsAt('gateNeeds', this.minor)) {
      const missing = this.isOn(name) && needs.split(' ').find((need) => !this.isOn(need));
      const cause = missing && [missing, name, 'AllBeta', 'AllAlpha'].find((gate) => this.given.has(gate));
      if (cause)
        yield {
          topic: 'gate',
          path: pathOf(cause),
          message: `The feature gate ${name} is on and needs ${missing}, which is off.`,
        };
    }
  }
}
