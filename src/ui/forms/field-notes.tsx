import { Fragment, type ReactNode } from 'react';
import type { FieldView, FormView } from '../../edit/fields/form-view';
import type { Finding } from '../../findings/finding';
import type { Place } from '../../reclass/files';
import { useFindings } from '../../store/findings-store';
import { isKeyWithin } from '../../views/key-within';
import { Button } from '../controls/button';
import { Badge } from '../controls/notice';
import { NoteText, PlaceLink } from '../controls/place-link';
import { Remark } from './remark';
import styles from './forms.module.css';

interface FieldNotesProps {
  readonly field: FieldView;
  readonly view: FormView;
  readonly lock: Place | undefined;
  /** Undefined while nothing can be changed. */
  readonly onReset: (() => void) | undefined;
}

const mostNamed = 3;

function concerns(finding: Finding, field: FieldView, nodes: readonly string[]): boolean {
  if (field.origins.some(({ file, line }) => file === finding.file && line === finding.line)) return true;
  const paths = (finding.paths ?? []).map((path) => path.join(':'));
  if (!paths.some((path) => field.paths.some((own) => isKeyWithin(path, own)))) return false;
  return finding.nodes.length === 0 || nodes.some((node) => finding.nodes.includes(node));
}

/** Where a field's value comes from, who gets another, and what is wrong with it. */
export function FieldNotes({ field, view, lock, onReset }: FieldNotesProps): ReactNode {
  const { label, raw, shownFor, origins, isInherited, isOverride, isApproximate, overrides, differences } =
    field;
  const findings = useFindings((state) => state.findings).filter((finding) =>
    concerns(finding, field, view.nodes),
  );
  const places = origins.filter(
    ({ file }, index) => origins.findIndex((other) => other.file === file) === index,
  );
  return (
    <>
      {(places.length > 0 || isOverride || isApproximate) && (
        <p className={styles.origin}>
          {isOverride && view.scope.kind !== 'cluster' && <Badge tone="info">Override</Badge>}
          {isApproximate && (
            <Badge tone="warning" title="It rests on our stand-in for a layer that this model lacks.">
              Approximate
            </Badge>
          )}
          {places.length > 0 && <span>{isInherited ? 'Inherited from' : 'Set in'}</span>}
          {places.map((place) => (
            <PlaceLink key={place.file} place={place} />
          ))}
          {raw && <code title={raw}>{raw}</code>}
          {shownFor && <span>shown for {shownFor}</span>}
          {isOverride && !field.deliberate && onReset && (
            <Button
              variant="link"
              className={styles.reset}
              aria-label={`Reset ${label}`}
              title="Go back to the inherited value"
              onClick={onReset}
            >
              Reset
            </Button>
          )}
        </p>
      )}
      {lock && (
        <Remark tone="error">
          Locked until the syntax error in <PlaceLink place={lock} /> is mended.
        </Remark>
      )}
      {overrides.length > 0 && (
        <Remark tone="info">
          A later class changes this for{' '}
          {overrides.slice(0, mostNamed).map(({ who, place }, index) => (
            <Fragment key={place.file}>
              {index > 0 && ', '}
              {who} (<PlaceLink place={place} />)
            </Fragment>
          ))}
          {overrides.length > mostNamed && ` and ${overrides.length - mostNamed} more`}.
        </Remark>
      )}
      {differences.map((note) => (
        <Remark key={note.message} tone="info">
          <NoteText {...note} />
        </Remark>
      ))}
      {findings.slice(0, mostNamed).map(({ id, severity, message }) => (
        <Remark key={id} tone={severity}>
          {message}
        </Remark>
      ))}
    </>
  );
}
