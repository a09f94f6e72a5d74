import { expect, it } from 'vitest';
import { printDuration, printQuantity } from './go-print';

it.each([
  ['90s', '1m30s'],
  ['1h', '1h0m0s'],
  ['1.5m', '1m30s'],
  ['1500ms', '1.5s'],
  ['0.1s', '100ms'],
  ['-2m', '-2m0s'],
  ['0', '0s'],
  ['7d', '7d'],
])('prints the duration %s as %s', (text, printed) => {
  expect(printDuration(text)).toBe(printed);
});

it.each([
  ['1024Mi', '1Gi'],
  ['1.5Gi', '1536Mi'],
  ['1000', '1k'],
  ['0.5', '500m'],
  ['1500M', '1500M'],
  ['1GB', '1GB'],
])('prints the quantity %s as %s', (text, printed) => {
  expect(printQuantity(text)).toBe(printed);
});
