---
- name: Install the new kubeadm alone
  ansible.builtin.include_tasks: packages.yml
  vars:
    only_packages: ["kubeadm={{ kubernetes_version }}-*"]

- name: Put in place the files that the new settings may name
  ansible.builtin.import_tasks: files.yml

- name: Run kubeadm upgrade apply, on the first control node
  when: inventory_hostname == sponsor
  block:
    # kubeadm upgrades from its ConfigMaps, where a flag that the new version has dropped may still stand.
    - name: Upload the model's settings
      ansible.builtin.command:
        cmd: kubeadm init phase upload-config all {{ any_server }} --config /dev/stdin
        stdin: "{{ uploaded_settings }}"
      changed_when: true

    - name: Run kubeadm upgrade apply
      ansible.builtin.command:
        cmd: kubeadm upgrade apply --config /dev/stdin --yes
        stdin: "{{ upgrade_configuration | combine({'apply': patches | combine({'kubernetesVersion': 'v' ~ kubernetes_version})}) | to_json }}"
      changed_when: true

- name: Run kubeadm upgrade node
  ansible.builtin.command:
    cmd: kubeadm upgrade node --config /dev/stdin
    stdin: "{{ upgrade_configuration | combine({'node': patches}) | to_json }}"
  when: inventory_hostname != sponsor
  changed_when: true
