---
- name: Require that the other control nodes can stand in
  ansible.builtin.include_tasks: others-serve.yml
  when: is_control

- name: Ask whether the node is ready, as it must be again afterwards
  ansible.builtin.command: >-
    kubectl --kubeconfig /etc/kubernetes/kubelet.conf --request-timeout 10s get node {{ node_name }}
    --output 'jsonpath={.status.conditions[?(@.type=="Ready")].status}'
  register: was_ready
  changed_when: false
  failed_when: false

- name: Note what is to be done
  ansible.builtin.import_tasks: note.yml
  vars:
    pending: "{{ changes }}"

- name: Begin the upgrade of the node
  when: "'version' in changes"
  block:
    - name: Upgrade a compute node's settings
      ansible.builtin.include_tasks: upgrade.yml
      when: not is_control

    # A node that somebody else has cordoned stays so.
    - name: Drain the node
      ansible.builtin.shell: |
        set -e
        cordoned=$({{ kubectl }} get node {{ node_name }} --output 'jsonpath={.spec.unschedulable}')
        [ "$cordoned" = true ] || {{ kubectl }} label --overwrite node {{ node_name }} cluster-model/drained=
        {{ kubectl }} drain {{ node_name }} {{ drain_options }}
      delegate_to: "{{ sponsor }}"
      # The pods of a lone node have nowhere to go.
      when: (groups.control + groups.compute) | length > 1
      changed_when: true

- name: Change the network
  ansible.builtin.include_tasks: network.yml
  when: netplan_file in changes

- name: Install the programs
  ansible.builtin.include_tasks: packages.yml
  when: packages_settings in changes or 'version' in changes

- name: Put the files in place
  ansible.builtin.import_tasks: files.yml

- name: Restart the services that read them
  ansible.builtin.import_tasks: services.yml

# In a root of its own, since kubeadm would take a compute node's lack of keys for a fault.
- name: Have kubeadm write the kubelet's settings and flags, and restart it
  ansible.builtin.shell: |
    set -e
    root=$(mktemp --directory)
    trap 'rm -rf "$root"' EXIT
    cp --recursive --parents {{ kubelet_settings }} {{ patches_folder if patches else '' }} "$root"
    kubeadm --rootfs "$root" init phase kubelet-start --config {{ kubelet_settings }}
    cp "$root"/var/lib/kubelet/* /var/lib/kubelet/
    systemctl daemon-reload
    systemctl restart kubelet
  when: changes | select('match', '(kubelet|version|' ~ kubelet_settings ~ ')$|' ~ patches_folder) | list | length > 0
  register: kubelet_restart
  changed_when: true

- name: Change the control plane
  ansible.builtin.include_tasks: control-plane.yml
  when: is_control

- name: Wait
  ansible.builtin.import_tasks: come-back.yml

- name: Label the node
  ansible.builtin.include_tasks: marks.yml
  when: "'marks' in changes or kubelet_restart is changed"

- name: Let pods back onto the node
  ansible.builtin.shell: |
    set -e
    drained=$({{ kubectl }} get nodes --selector cluster-model/drained --field-selector metadata.name={{ node_name }} --output name)
    [ -z "$drained" ] || { {{ kubectl }} uncordon {{ node_name }} && {{ kubectl }} label "$drained" cluster-model/drained-; }
  delegate_to: "{{ sponsor }}"
  when: "'version' in changes"
  changed_when: true

- name: Note that nothing is pending
  ansible.builtin.import_tasks: note.yml
  vars:
    pending: []
