---
# An API server is ready only if its member of etcd is, and has a quorum.
- name: Require that the cluster's other control nodes are serving
  ansible.builtin.shell: |
    set -e
    nodes=$({{ kubectl }} get nodes --request-timeout 10s --selector node-role.kubernetes.io/control-plane --output \
      'jsonpath={range .items[*]}{.metadata.name} {.status.addresses[?(@.type=="InternalIP")].address}{"\n"}{end}')
    while read -r name address _; do
      [[ $address != *:* ]] || address="[$address]"
      [ "$name" = {{ node_name }} ] || {{ kubectl }} --server "https://$address:6443" get --raw /readyz --request-timeout 10s || {
        echo "$name is not serving, so {{ node_name }} is left alone. Mend it first, with --limit, or take it out with remove.yml." >&2
        exit 1
      }
    done <<< "$nodes"
  args:
    executable: /bin/bash
  when: groups.control | length > 1
  register: others
  until: others.rc == 0
  retries: 3
  changed_when: false
