---
# Unless the node leaves for good, its keys and etcd's data are set aside: they may be the last copy.
# kubeadm gets no kubeconfig, since it would wait for a cluster that may be gone.
- name: Run kubeadm reset
  ansible.builtin.shell: |
    set -e
    aside={{ work_folder }}/before-reset/$(date --utc +%Y%m%dT%H%M%SZ)
    mkdir --parents --mode 700 "$aside"
    touch {{ unfinished_file }}
    for path in {{ kubernetes_pki }} {{ encryption_file }}; do [ ! -e $path ] || cp --archive $path "$aside"; done
    kubeadm reset --force --kubeconfig /dev/null --skip-phases remove-etcd-member --cleanup-tmp-dir \
      --cert-dir {{ kubernetes_pki }} {{ '--cri-socket ' ~ last_run.socket | quote if 'socket' in last_run else '' }}
    [ ! -e {{ etcd_folder }}/member ] || mv {{ etcd_folder }}/member "$aside"
    for unit in keepalived haproxy; do ! systemctl is-active --quiet $unit || systemctl disable --now $unit; done
    {% if keeps_nothing | default(false) %}
    rm -rf {{ work_folder }}/{before-reset,charts,manifests} {{ restore_folder }} {{ last_run.secrets | default([]) | map('quote') | join(' ') }}
    {% endif %}
    rm -f {{ encryption_file }} {{ note_file }} {{ unfinished_file }}
  args:
    executable: /bin/bash
  changed_when: true
