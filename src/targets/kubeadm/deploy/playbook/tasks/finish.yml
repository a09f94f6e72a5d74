---
- name: Fetch the kubeconfig
  ansible.builtin.import_tasks: kubeconfig.yml

- name: Say how long a new cluster's certificates last
  ansible.builtin.include_tasks: expiry.yml
  when: "'joining' in group_names"

- name: Copy the charts' values and the manifests
  ansible.builtin.copy:
    src: "{{ item }}"
    dest: "{{ work_folder }}/"
    mode: "0600"
    directory_mode: "0700"
  loop: "{{ (['charts'] if cluster_charts | length > 0 else []) + (['manifests'] if cluster_manifests | length > 0 else []) }}"
  diff: false

- name: Apply the charts' namespaces
  ansible.builtin.import_tasks: apply.yml
  vars:
    paths: "{{ ['charts/namespaces.yaml'] if cluster_charts | length > 0 else [] }}"

# Until the nodes peer with their switches, no pod reaches the webhook of another.
- name: Install the network engine, and have it peer
  when: cluster_charts_before_bgp > 0
  block:
    - name: Install the engine's charts
      ansible.builtin.import_tasks: charts.yml
      vars:
        releases: "{{ cluster_charts[:cluster_charts_before_bgp] }}"
    - name: Apply its BGP objects
      ansible.builtin.import_tasks: apply.yml
      vars:
        paths: [manifests/bgp.yaml]

- name: Install the other charts
  ansible.builtin.import_tasks: charts.yml
  vars:
    releases: "{{ cluster_charts[cluster_charts_before_bgp:] }}"

- name: Apply the manifests
  ansible.builtin.import_tasks: apply.yml
  vars:
    paths: "{{ cluster_manifests | map('regex_replace', '^(.+)$', 'manifests/\\1.yaml') | list }}"

- name: List the role bindings and BGP objects that the model has made
  ansible.builtin.command: >-
    kubectl get {{ item.key }} --all-namespaces --selector cluster-model/derived
    --output 'jsonpath={range .items[*]}{.metadata.namespace}/{.metadata.name} {end}'
  loop: "{{ cluster_derived | dict2items }}"
  loop_control:
    label: "{{ item.key }}"
  register: derived
  changed_when: false
  # Cilium defines its BGP kinds only once BGP is on.
  failed_when: derived.rc != 0 and 'have a resource type' not in derived.stderr

- name: Delete those that have left it
  ansible.builtin.shell: |
    set -e
    {% for each in gone %}
    kubectl delete {{ item.item.key }} {{ each.split('/') | last | quote }} --namespace {{ each.split('/') | first | default('default', true) | quote }}
    {% endfor %}
  vars:
    gone: "{{ item.stdout.split() | difference(item.item.value) }}"
  loop: "{{ derived.results }}"
  loop_control:
    label: "{{ item.item.key }}"
  when: gone | length > 0
  changed_when: true

- name: Wait until the nodes are ready
  ansible.builtin.command:
    argv: "{{ ['kubectl', 'wait', '--for=condition=Ready', '--timeout=10m', 'node'] + groups.joined | map('extract', hostvars, 'node_name') | list }}"
  # Without a network engine they never will be.
  when: cluster_charts | length + cluster_manifests | length > 0
  changed_when: false
