import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { Uint8ArrayReader, ZipReader } from '@zip.js/zip.js/lib/zip-core-custom.js';
import fc from 'fast-check';
import { strToU8, zipSync } from 'fflate';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { readFolder } from '../../cli/read-folder';
import { entriesFrom, file, folder, link, tinyModel } from '../../test-support/entries';
import { findProgram, hasTool } from '../../test-support/environment';
import { withFolder } from '../../test-support/folders';
import { realZip } from '../../test-support/on-disk';
import { InputError } from '../entries';
import { limits } from '../limits';
import { readZip } from './read-zip';
import { writeZip } from './write-zip';

const hasInfoZip = hasTool('zip and unzip', findProgram('zip') && findProgram('unzip'));

const mixed = entriesFrom({
  ...tinyModel,
  'run.sh': file('#!/bin/sh\n', 0o755),
  'private key': file('secret', 0o600),
  'docs/größe 図.png': file([0x89, 0, 0xff, 0xfe, 13, 10]),
  'empty.txt': '',
  'long.txt': Array.from({ length: 30_000 }, (_, line) => `${line * line}\n`).join(''),
  ['__proto__']: 'only a name',
  'classes/service/linux': link('../../formulas/linux'),
  'classes/system': folder,
});

const withoutParents = (entries) =>
  new Map([...entries].filter(([path, { kind }]) => kind !== 'folder' || path === 'classes/system'));
/** Comparing long byte arrays one element at a time is slow. */
const comparable = (entries) =>
  new Map(
    [...entries].map(([path, entry]) => [
      path,
      { ...entry, bytes: Buffer.from(entry.bytes ?? []).toString('hex') },
    ]),
  );
const zipOf = (contents) =>
  zipSync(Object.fromEntries(Object.entries(contents).map(([path, text]) => [path, strToU8(text)])));

/** The zip with another unpacked size stated for every member. */
function stating(zip, size) {
  const bytes = Buffer.from(zip);
  for (let at = 0; (at = bytes.indexOf('PK\x01\x02', at + 1)) > 0;) bytes.writeUInt32LE(size, at + 24);
  return bytes;
}

afterEach(() => vi.unstubAllEnvs());

describe.runIf(hasInfoZip)('with Info-ZIP', () => {
  it.each([[], ['-0'], ['-fz'], ['-fd'], ['-z']].map((options) => ({ options })))(
    'reads what zip $options writes',
    async ({ options }) => {
      expect(comparable(withoutParents(await readZip(realZip(mixed, ...options))))).toEqual(
        comparable(mixed),
      );
    },
  );

  it('writes what unzip unpacks to the same bytes, permissions and links', async () => {
    const unpacked = withFolder(new Map([['made.zip', writeZip(mixed)]]), (cwd) => {
      execFileSync('unzip', ['-q', 'made.zip', '-d', 'out'], {
        cwd,
        env: { ...process.env, LC_ALL: 'C.UTF-8' },
      });
      return readFolder(join(cwd, 'out'));
    });
    expect(comparable(withoutParents(unpacked))).toEqual(comparable(mixed));
  });

  it('names encryption, and a compression that it lacks', async () => {
    await expect(readZip(realZip(entriesFrom({ 'a.yml': 'a: 1' }), '-P', 'word'))).rejects.toThrow(
      'a.yml is encrypted',
    );
    await expect(
      readZip(realZip(entriesFrom({ 'a.yml': 'a: 1\n'.repeat(99) }), '-Z', 'bzip2')),
    ).rejects.toThrow('a.yml is compressed by method 12');
  });
});

it('writes the same bytes in any order and time zone', async () => {
  vi.stubEnv('TZ', 'Pacific/Kiritimati');
  const first = Buffer.from(writeZip(mixed));
  vi.stubEnv('TZ', 'America/Los_Angeles');
  expect(first.equals(writeZip(new Map([...mixed].reverse())))).toBe(true);
});

it('reads backslashes and ./, and leaves out __MACOSX and what is in .git', async () => {
  const zip = zipOf({
    'm\\nodes\\a.yml': '',
    './m/b': '',
    'm/.git/HEAD': '',
    '__MACOSX/m/._b': '',
    'm/.gitignore': '',
  });
  expect([...(await readZip(zip)).keys()]).toEqual(['m/nodes/a.yml', 'm/b', 'm/.gitignore', 'm/.git']);
});

it.each(['../a.yml', 'nodes/../../a.yml', '..\\a.yml', '/etc/a.yml', 'C:\\a.yml'])(
  'refuses the path %s',
  async (path) => {
    await expect(readZip(zipOf({ [path]: '' }))).rejects.toThrow(`The path ${path} leads outside the zip`);
  },
);

it('refuses one path for two things', async () => {
  await expect(readZip(zipOf({ 'a/b': '1', 'a\\b': '2' }))).rejects.toThrow('holds a/b twice');
  const throughLink = writeZip(entriesFrom({ nodes: link('/tmp'), 'nodes/a.yml': '' }));
  await expect(readZip(throughLink)).rejects.toThrow(
    'puts nodes/a.yml inside nodes, which is a file or a link',
  );
});

it.each([
  ['the code page of Windows', 'gr\x81n.txt', 'grün.txt'],
  ['UTF-8 without its flag', 'gr\xc3\xbcn.tx', 'grün.tx'],
])('reads a name in %s', async (_, bytes, name) => {
  const zip = Buffer.from(zipOf({ 'gr_n.txt': 'a' }))
    .toString('latin1')
    .replaceAll('gr_n.txt', bytes);
  expect(await readZip(Buffer.from(zip, 'latin1'))).toEqual(entriesFrom({ [name]: 'a' }));
});

it("stores no member with its size after it, which Java's ZipInputStream refuses", async () => {
  const members = await new ZipReader(new Uint8ArrayReader(writeZip(mixed))).getEntries();
  expect(members.filter(({ directory }) => directory)).toHaveLength(1);
  expect(members.filter((each) => each.bitFlag.dataDescriptor && each.compressionMethod === 0)).toEqual([]);
});

it('tells a zip that is cut short from a file that is none', async () => {
  const zip = zipOf(tinyModel);
  for (let length = 4; length < zip.length; length++)
    await expect(readZip(zip.subarray(0, length))).rejects.toThrow('cut short');
  await expect(readZip(strToU8('parameters: {}\n'))).rejects.toThrow('not a zip');
  await expect(readZip(new Uint8Array())).rejects.toThrow('not a zip');
});

describe('limits', () => {
  it('refuses by the stated sizes, before unpacking', async () => {
    await expect(readZip(stating(zipOf({ 'a.yml': 'a' }), 17 * 2 ** 20))).rejects.toThrow(
      'a.yml is 17 MiB; the limit for a YAML file is 16 MiB',
    );
    await expect(readZip(stating(zipOf({ 'a.iso': 'a' }), 2 ** 31))).rejects.toThrow(
      'a.iso is 2,048 MiB; the limit for a file is 64 MiB',
    );
    const five = zipOf({ a: '', b: '', c: '', d: '', e: '' });
    await expect(readZip(stating(five, limits.fileBytes))).rejects.toThrow('come to more than 256 MiB');
    const yaml = zipOf(Object.fromEntries([...'abcde'].map((name) => [`${name}.yml`, ''])));
    await expect(readZip(stating(yaml, limits.yamlBytes))).rejects.toThrow(
      'YAML files come to more than 24 MiB',
    );
  });

  it('refuses a member that unpacks to more than it states', async () => {
    await expect(readZip(stating(zipOf({ 'a.yml': ' '.repeat(2 ** 20) }), 5000))).rejects.toThrow(
      'a.yml is damaged',
    );
  });

  it('refuses too many entries, and too long a path', async () => {
    const many = Object.fromEntries(
      Array.from({ length: limits.entries + 1 }, (_, index) => [`f${index}`, new Uint8Array()]),
    );
    await expect(readZip(zipSync(many, { level: 0 }))).rejects.toThrow('more than 60,000 files');
    await expect(readZip(zipOf({ ['a/'.repeat(600) + 'a']: '' }))).rejects.toThrow(
      'more than 1024 characters',
    );
    await expect(readZip(zipOf({ ['a/'.repeat(40) + 'a']: '' }))).rejects.toThrow('more than 40 levels');
  });
});

it('gives only true content, or a refusal, for a zip with any bytes changed', async () => {
  const entries = entriesFrom({ ...tinyModel, l: link('nodes') });
  const zip = writeZip(entries);
  const contents = ['', 'nodes', ...Object.values(tinyModel)];
  let refusals = 0;
  const change = fc.tuple(fc.noBias(fc.nat(zip.length - 1)), fc.oneof(fc.constantFrom(0, 255), fc.nat(255)));
  const property = fc.asyncProperty(fc.array(change, { minLength: 1, maxLength: 6 }), async (changes) => {
    const mutated = zip.slice();
    for (const [at, byte] of changes) mutated[at] = byte;
    try {
      for (const entry of (await readZip(mutated)).values())
        expect(contents).toContain(entry.target ?? Buffer.from(entry.bytes ?? []).toString());
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      refusals += 1;
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 2000 });
  expect(refusals).toBeGreaterThan(500);
});
