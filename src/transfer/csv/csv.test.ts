import { describe, expect, it } from 'vitest';
import { changed, faultsOf, pillarAt, projectOf, refused } from '../../test-support/changing';
import { labModel } from '../../test-support/lab-model';
import { createFromTable } from './create-from-table';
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
    expect(plan(text).rows.filter(({ action }) => action !== 'skip')).toMatchObject([
      { action: 'add', hostname: 'n1', addresses: { control: '172.20.1.31', deploy: '172.20.0.41' } },
      { action: 'add', hostname: 'n2', addresses: { control: '172.20.1.32', deploy: '172.20.0.42' } },
    ]);
  });

  it.each([
    ['n1,172.20.1.31\n', /no header row.*hostname,role,control_address/],
    ['hostname,ip,control ip\n', /“ip”: It and column “control ip” could both be the control_address/],
    ['hostname,mgmt\nn1,172.20.1.31\n', /“mgmt”: It holds “172.20.1.31” on line 2/],
    ['hostname,deploy,mgmt\nn1,172.20.0.31,172.20.1.31\n', /“mgmt”: It holds “172.20.1.31” on line 2/],
    ['hostname\n"a\x1b[2J\nb"', /^Line 2: “a\ufffd\[2j\ufffdb” is not a hostname/],
    ['hostname\n', /no rows/],
    ['host,"notes\nn1,19"\nn2,', /^Line 1: Quotation marks make line 2 part of a cell/],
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
    'new1,compute,,',
    'ctl04,master,172.20.1.104,',
    'new1,compute,,',
    'bad_name,compute,,',
    'new2,,172.20.1.300,',
    'new3,,172.20.1.60,',
    'ctl01,compute,,',
    ',,172.20.1.70,',
    'new4,,,,extra',
    'new5,"x',
  ].join('\n');

  it('says what each row would do', () => {
    expect(plan(text).rows.map(({ line, action, reason }) => `${line} ${reason ?? action}`)).toEqual([
      '2 keep',
      '3 change',
      '4 add',
      '5 add',
      '6 “new1” is on line 4 too.',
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

/** Each row as `line action hostname role`, or as `line action` if it is not read. */
const fates = (text, answers) =>
  planImport(lab, { text, answers }).rows.map(({ line, action, hostname, role, group, reason }) =>
    [line, action, ...(reason ? [] : [hostname, role, group ?? []])].flat().join(' '),
  );

describe('rows that are not plain', () => {
  const [a, b, c] = ['172.20.1.31', '172.20.1.32', '172.20.1.33'];
  it.each([
    ['slots numbered with #', `slot,host,ip\n#1,n1,${a}\n#2,n2,${b}`, '2 add n1 compute|3 add n2 compute'],
    ['one slot with #', `slot,host,ip\n2,n1,${a}\n#3,n2,${b}`, '2 add n1 compute|3 ask'],
    ['# before a number and an address', `host,ip\n#3,${a}`, '2 ask'],
    ['# before a role', `role,host\n#compute,n1`, '2 skip'],
    ['# before a column that is not read', `slot,host\n#A3,n1`, '2 ask'],
    ['a formula that failed', `host,ip\n#REF!,${a}`, '2 ask'],
    ['comments', `host,ip\n# rack 2, left\n#n1,${a}\n// spare`, '2 skip|3 skip|4 skip'],
    ['totals', `slot,host,ip\n,Total,2\nGrand total:,2,\n,Subtotal rack 1`, '2 skip|3 skip|4 skip'],
    [
      'headings',
      `host,ip\nRack-A\nn1,${a}\nRack 2,\nSpares,\nB7`,
      '2 ask|3 add n1 compute|4 ask|5 ask|6 ask',
    ],
    ['a heading in a list of names', 'host\nrack1\nrack1-n1\nStorage', '2 ask|3 add rack1-n1 compute|4 ask'],
    ['names alone', `host,ip\nn1,${a}\nn2,\ngpu01,`, '2 add n1 compute|3 add n2 compute|4 add gpu01 compute'],
    ['names without numbers', 'host\nalpha\nbeta', '2 add alpha compute|3 add beta compute'],
    ['a heading in another column', `rack,host\nRack A,\n,n1`, '2 skip|3 add n1 compute'],
    ['equipment', `host,ip\nswitch1,${a}`, '2 ask'],
    ['a node above the header', `Hall B\nn1,${a}\nhost,ip\nn2,${b}`, '1 skip|2 ask|4 add n2 compute'],
    ['the header spelled anew', `host,ip\nHostname,Address\nn1,${a}`, '2 skip|3 add n1 compute'],
    ['a second table', `host,ip\nn1,${a}\nhost,bmc,ip\nn2,${b}`, '2 add n1 compute|3 ask|4 error'],
    [
      'ditto marks',
      `host,role,ip\nm1,control,${a}\nm2,",${b}\nm3,",${c}\nm4,〃,\nm5,'',`,
      [1, 2, 3, 4, 5].map((n) => `${n + 1} add m${n} control`).join('|'),
    ],
    [
      'two ditto marks on a line',
      `host,role,group\ng1,worker,gpu\ng2,","\ng3,ditto,"`,
      '2 add g1 compute gpu|3 add g2 compute gpu|4 add g3 compute gpu',
    ],
    ['a ditto mark under nothing', 'host,role\nn1,"', '2 error'],
    ['a ditto mark for an address', `host,ip\nn1,${a}\nn2,"\nn3,"`, '2 add n1 compute|3 error|4 error'],
    ['an open quote', `host,notes\nn1,"old\nn2,"new, fast"`, '2 error|3 add n2 compute'],
    ['quotes that swallow a row', `host,notes\nn1,"old\nn2,19"\nn3,`, '2 ask|4 add n3 compute'],
    ['inches and long notes', `host,notes\nn1,19"\nn2,"\nfan, disk\n"\nn3,"a,"`, /^2 add.*3 add.*6 add n3/],
    [
      'merged roles',
      'host,role\na,control\nb,\nw1,worker\nw2,',
      /^2 add a control.3 ask.4 add.*5 add w2 compute/,
    ],
    ['roles written for control nodes only', 'host,role\nm1,control\nm2,control\nn1,', /4 add n1 compute$/],
    ['merged groups', 'host,group\ng1,gpu\ng2,\ng3,-', '2 add g1 compute gpu|3 ask|4 add g3 compute'],
    ['a name that tells another role', 'host\nctl04\nctl01', '2 ask|3 keep ctl01 control'],
    [
      'full names',
      'host,fqdn\nn1,n1.lab.example.\nn2,n3.lab.example\n,n4.other.org',
      /^2 add n1 compute.3 error.4 error/,
    ],
  ])('%s', (_, text, expected) => {
    expect(fates(text).join('|')).toMatch(
      expected.test ? expected : new RegExp(`^${expected.replaceAll('|', '\\|')}$`),
    );
  });

  it('takes the user’s word for a row, also after lines are added above it', () => {
    const text = 'host,role\nRack-A\nm1,control\nm2,\nspare';
    const [heading, , , spare] = plan(text).rows;
    const answers = { rows: { [heading.key]: 'skip', [spare.key]: 'compute' }, blanks: { role: 'above' } };
    expect(fates(`Hall B\n${text}`, answers).join('|')).toBe(
      '1 skip|3 skip|4 add m1 control|5 add m2 control|6 add spare compute',
    );
    expect(refused(lab, importNodes, { text, skipBadRows: true }).message).toMatch(
      /^Line 2: “rack-a” may be/,
    );
  });

  it('gives no node an address that the table mentions', () => {
    const free = plan('host\nn1').rows[0].addresses.control;
    expect(plan(`host,ip\n#old1,${free}\nn1,`).rows[1].addresses.control).not.toBe(free);
  });
});

describe('columns that are not plain', () => {
  it.each([
    ...['PXE IP', 'Management', 'IP (PXE)', 'eth1', 'Silo', 'Notes', ''].map((title) => [title, 'ask']),
    ...['BMC', 'ipmi_ip', 'IP (iDRAC)', 'iLO4', 'Gateway', 'Netmask'].map((title) => [title, 'skip']),
    ...['IP (deploy)', 'Deploy (VLAN 10)', 'deploy_network_ip'].map((title) => [title, 'deploy_address']),
  ])('addresses under “%s”: %s', (title, expected) => {
    const { readAs, unread } = plan(`host,ip,${title}\nn1,172.20.1.31,172.20.0.41/24`).columns[2];
    expect(readAs?.name ?? unread.action).toBe(expected);
  });

  it('invents no address until the user has said what a column of addresses is', () => {
    const text = 'host,ip,PXE IP\nn1,172.20.1.31,172.20.0.41';
    const { columns, rows } = plan(text);
    expect(rows[0].addresses).toEqual({ control: '172.20.1.31' });
    expect(refused(lab, importNodes, { text, skipBadRows: true }).message).toMatch(
      /^Line 1, column “PXE IP”/,
    );
    const after = changed(lab, importNodes, {
      text,
      answers: { columns: { [columns[2].key]: 'deploy_address' } },
    });
    expect(pillarAt(after, 'n1', '_param:deploy_address')).toBe('172.20.0.41');
  });

  it('leaves out further addresses where every network has its own', () => {
    const { columns } = plan('host,ip,deploy,ceph\nn1,172.20.1.31,172.20.0.41,10.9.0.1');
    expect(columns[3].unread.action).toBe('skip');
  });

  it('asks about roles under another title', () => {
    expect(plan('host,Type\nn1,Master').columns[1].unread.reason).toMatch(/“Master” on line 2.*the role/);
  });

  it('reads a table without a header once its columns are named', () => {
    const text = 'n1\t172.20.1.31\nn2\t172.20.1.32';
    const [name, address] = plan(text).columns.map(({ key }) => key);
    const columns = { [name]: 'hostname', [address]: 'control_address' };
    expect(fates(text, { columns })).toEqual(['1 add n1 compute', '2 add n2 compute']);
  });
});

describe('a new cluster from a table', () => {
  const create = (text, given) =>
    createFromTable(text, { target: 'salt', name: 'lab', control: 1, ...given });

  it('takes its domain from full names, and names all that it left out', () => {
    const { files, notes } = create(
      'Rack 2\nfqdn,ip,bmc\nw1.k8s.example.org,10.1.0.30,10.9.0.1\n#gw,10.1.0.1\n#x,10.1.0.5',
    );
    const project = projectOf(files);
    expect(project.findNode('w1').name).toBe('w1.k8s.example.org');
    expect(pillarAt(project, 'cfg01', '_param:single_address')).toBe('10.1.0.6');
    expect(notes.join('\n')).toMatch(
      /Column “bmc”.*\nLine 1.*\nLine 4.*\nLine 5.*\n.*no deploy address for w1/,
    );
  });

  it('names the control nodes whose addresses it chose', () => {
    const { notes } = create('host,role,ip\nboss,control,10.1.0.11\nw1,compute,10.1.0.21');
    expect(notes.filter((note) => note.includes('boss'))).toEqual([
      'The table gives no deploy address for boss, so the next free one is taken.',
    ]);
  });

  it.each([
    ['fqdn\nw1.a.org\nw2.b.org', {}, /^Line 3: “w2.b.org” is not in the cluster’s domain, a.org/],
    ['fqdn\nw1.a.org', { domain: 'b.org' }, /^Line 2: .*domain, b.org/],
    ['fqdn\nw1.a_b.org', {}, /^Line 2: “a_b.org” cannot be the domain/],
    ['host,role\nctl01,control\nctl02,\nctl03,', {}, /^Line 3: .*merged cell.*\nLine 4/],
    ['host,role\na,control\na,control\nb,control', { control: 3 }, /^Line 3: “a” is on line 2/],
  ])('refuses %j', (text, given, message) => {
    expect(() => create(text, given)).toThrow(message);
  });
});

describe('exporting', () => {
  it('gives a table that imports as no change, with cells that a spreadsheet will not run', () => {
    const files = labModel();
    const file = 'nodes/_generated/cmp03.lab.example.yml';
    const project = projectOf(files.set(file, files.get(file).replace('172.20.0.103', '=1+1')));
    const text = exportNodes(project, { role: 'compute' });
    expect(text.split('\r\n')).toEqual([
      'hostname,role,control_address,deploy_address,group,rack,control_gateway,deploy_gateway,mac,labels,taints',
      'cmp01,compute,172.20.1.101,172.20.0.101,,,,172.20.0.1,,,',
      'cmp02,compute,172.20.1.102,172.20.0.102,,,,172.20.0.1,,,',
      `cmp03,compute,172.20.1.103,"'=1+1",,,,172.20.0.1,,,`,
      '',
    ]);
    expect(planImport(project, { text }).rows.map((row) => row.action)).toEqual(['keep', 'keep', 'keep']);
  });

  it('gives a table whose empty groups are empty in another cluster too', () => {
    const grouped = changed(lab, importNodes, { text: 'host,group\ncmp01,gpu' });
    const text = exportNodes(grouped, { role: 'compute' });
    const other = projectOf(createFromTable(text, { target: 'salt', name: 'other', control: 1 }).files);
    expect(['cmp01', 'cmp02'].map((name) => other.findNode(name).group)).toEqual(['gpu', undefined]);
  });
});
