import { describe, expect, it } from 'vitest';
import { changed, faultsOf, pillarAt, projectOf, refused } from '../../test-support/changing';
import { labModel } from '../../test-support/lab-model';
import { decodeCsv } from './decode-csv';
import { exportNodes } from './export-nodes';
import { importNodes } from './import-nodes';
import { planImport } from './plan-import';

const lab = projectOf(labModel());
const plan = (text) => planImport(lab, { text });
const plain =
  'hostname,control_address,deploy_address\nn1,172.20.1.31,172.20.0.41\nn2,172.20.1.32,172.20.0.42\n';

describe('reading a table', () => {
  it.each([
    ['commas', plain],
    ['semicolons and CRLF', plain.replaceAll(',', ';').replaceAll('\n', '\r\n')],
    ['tabs and CR', plain.replaceAll(',', '\t').replaceAll('\n', '\r')],
    [
      'a Markdown table in a fence',
      `\`\`\`\n${plain.replaceAll(',', ' | ').replace('\n', '\n--- | --- | ---\n')}\`\`\``,
    ],
    ['full-width letters', plain.replace('n1', 'ｎ１')],
    ['a BOM', decodeCsv(Buffer.from(`\ufeff${plain}`))],
    ['UTF-16', decodeCsv(Buffer.from(`\ufeff${plain}`, 'utf16le'))],
    ['big-endian UTF-16', decodeCsv(Buffer.from(`\ufeff${plain}`, 'utf16le').swap16())],
    [
      'title and blank rows',
      `sep=;\nRack 2, hall B\nName\n\n${plain.replaceAll(',', ';').replace('\nn2', '\n;;\nn2')}`,
    ],
    ['stray spaces and quotes', plain.replaceAll(',', '\u00a0 , ').replace('n1', ' "n1"')],
    [
      'other titles and order',
      'Deploy IP,Serial,HOST NAME,IP Address\n172.20.0.41,"a,\nb",N1.lab.example,172.20.1.31/24\n172.20.0.42,c,n2,172.20.1.32',
    ],
    [
      'a repeated header and a comment',
      plain.replace('\nn2', `\n# second rack\n${plain.split('\n')[0]}\nn2`),
    ],
  ])('takes %s', (_, text) => {
    expect(plan(text).rows).toMatchObject([
      { action: 'add', hostname: 'n1', addresses: { control: '172.20.1.31', deploy: '172.20.0.41' } },
      { action: 'add', hostname: 'n2', addresses: { control: '172.20.1.32', deploy: '172.20.0.42' } },
    ]);
  });

  it.each([
    ['n1,172.20.1.31\n', /no header row.*hostname,control_address,deploy_address/],
    ['hostname,ip,control ip\n', /“ip” and “control ip” could both be the control address/],
    ['hostname,mgmt\nn1,172.20.1.31\n', /“mgmt” holds addresses/],
    ['hostname,deploy,mgmt\nn1,172.20.0.31,172.20.1.31\n', /“mgmt” holds addresses/],
    ['hostname\n"a\x1b[2J\nb"', /^Line 2: “a\ufffd\[2j\ufffdb” is not a hostname/],
    ['hostname\n', /no rows/],
    ['PK\x03\x04\0\0', /Save the sheet as CSV/],
  ])('names what is wrong with %j', (text, message) => {
    expect(refused(lab, importNodes, { text }).message).toMatch(message);
  });
});

describe('importing', () => {
  const text = [
    'hostname,role,address,group',
    'cmp01,,172.20.1.101,',
    'cmp02,worker,172.20.1.60,GPU',
    'new1,,,',
    'ctl04,master,172.20.1.104,',
    'new1,,,',
    'bad_name,,,',
    'new2,,172.20.1.300,',
    'new3,,172.20.1.60,',
    'ctl01,compute,,',
    ',,172.20.1.70,',
    'new4,,,,extra',
    'new5,"x',
  ].join('\n');

  it('says what each row would do', () => {
    expect(plan(text).rows.map(({ line, action, error }) => `${line} ${error ?? action}`)).toEqual([
      '2 keep',
      '3 change',
      '4 add',
      '5 add',
      '6 new1 is on line 4 too.',
      expect.stringMatching(/^7 “bad_name” is not a hostname/),
      expect.stringMatching(/^8 “172.20.1.300” is not an IPv4 address/),
      '9 172.20.1.60 is taken by cmp02.',
      expect.stringMatching(/^10 ctl01 is not a compute node/),
      '11 This row has no hostname.',
      '12 This row has 5 cells, and the header has 4.',
      expect.stringMatching(/^13 A quotation mark/),
    ]);
  });

  it('takes nothing from a table with bad rows, unless told to skip them', () => {
    expect(refused(lab, importNodes, { text }).message.split('\n')).toHaveLength(8);
    const after = changed(lab, importNodes, { text, skipBadRows: true });
    expect(after.findNode('cmp02').group).toBe('gpu');
    expect(pillarAt(after, 'new1', '_param:single_address')).toBe(plan(text).rows[2].addresses.control);
    expect(pillarAt(after, 'ctl01', 'etcd:server:members')).toHaveLength(4);
    expect(faultsOf(after)).toEqual([]);
  });
});

describe('exporting', () => {
  it('gives a table that imports as no change, with cells that a spreadsheet will not run', () => {
    const files = labModel();
    const file = 'nodes/_generated/cmp03.lab.example.yml';
    const project = projectOf(files.set(file, files.get(file).replace('172.20.0.103', '=1+1')));
    const text = exportNodes(project, { role: 'compute' });
    expect(text.split('\r\n')).toEqual([
      'hostname,role,control_address,deploy_address,group',
      'cmp01,compute,172.20.1.101,172.20.0.101,',
      'cmp02,compute,172.20.1.102,172.20.0.102,',
      `cmp03,compute,172.20.1.103,"'=1+1",`,
      '',
    ]);
    expect(planImport(project, { text }).rows.map((row) => row.action)).toEqual(['keep', 'keep', 'keep']);
  });
});
