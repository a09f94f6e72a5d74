import { createHash } from 'node:crypto';
import { name, version } from '../../package.json';
import { rules } from '../checks/all-rules';
import type { Finding } from '../findings/finding';
import { visible } from './words';

/** Where a file of the model lies in its repository. */
type PathOf = (file: string) => string;

const escapedData = (text: string): string => visible(text).replaceAll('%', '%25');
const escapedProperty = (text: string): string => text.replace(/[%:,\p{Cc}]/gu, encodeURIComponent);

/** GitHub's workflow commands, which put each finding on its line of a pull request. */
export function findingsForGitHub(findings: readonly Finding[], pathOf: PathOf): string {
  return findings
    .map(({ severity, file, line, rule, message }) => {
      const place = `file=${escapedProperty(pathOf(file))},line=${Math.max(line, 1)},title=${rule}`;
      return `::${severity} ${place}::${escapedData(message)}\n`;
    })
    .join('');
}

/** In a SARIF message, brackets make a link and braces a placeholder. */
const sarifText = (text: string): string => text.replace(/[\\[\]]/g, '\\$&').replace(/[{}]/g, '$&$&');

/** A log of SARIF 2.1.0. */
export function findingsAsSarif(findings: readonly Finding[], pathOf: PathOf): string {
  const broken = rules.filter(({ id }) => findings.some(({ rule }) => rule === id));
  const driver = {
    name,
    version,
    rules: broken.map(({ id, severity, explanation }) => ({
      id,
      shortDescription: { text: id.replaceAll('-', ' ') },
      fullDescription: { text: sarifText(explanation) },
      help: { text: sarifText(explanation) },
      defaultConfiguration: { level: severity },
    })),
  };
  const results = findings.map(({ id, rule, severity, message, file, line, nodes }) => ({
    ruleId: rule,
    level: severity,
    message: { text: sarifText(message) },
    locations: [
      {
        physicalLocation: {
          artifactLocation: { uri: pathOf(file).split('/').map(encodeURIComponent).join('/') },
          region: { startLine: Math.max(line, 1) },
        },
      },
    ],
    partialFingerprints: { 'cause/v1': createHash('sha256').update(id).digest('hex') },
    properties: { nodes },
  }));
  const log = {
    $schema: 'https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json',
    version: '2.1.0',
    runs: [{ tool: { driver }, results }],
  };
  return `${JSON.stringify(log, undefined, 2)}\n`;
}
