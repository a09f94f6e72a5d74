---
- name: Apply the objects that differ from the cluster's
  ansible.builtin.shell: kubectl diff {{ options }} > /dev/null 2>&1 || kubectl apply {{ options }}
  args:
    chdir: "{{ work_folder }}"
  vars:
    options: --server-side --force-conflicts --field-manager cluster-model --filename {{ item | quote }}
  loop: "{{ paths }}"
  register: applying
  # An object's kind, or the webhook that judges it, may come from a chart that is still starting.
  until: applying.rc == 0
  retries: 30
  delay: 10
  changed_when: applying.stdout != ''
