---
# A Node counts as Ready for a while after its kubelet has died, so its lease must be seen to move.
- name: Wait until the node is back
  ansible.builtin.shell: |
    await() {
      until "${@:2}" > /dev/null; do
        [ $SECONDS -lt {{ come_back_seconds | int }} ] || { echo "$1 has not come back on {{ node_name }}, so no other node is touched." >&2 && exit 1; }
        sleep 3
      done
    }
    as_node() { kubectl --kubeconfig /etc/kubernetes/kubelet.conf --request-timeout 10s "$@"; }
    lease_moves() {
      lease=$(as_node get lease {{ node_name }} --namespace kube-node-lease --output 'jsonpath={.spec.renewTime}') &&
        [ "$lease" != "${first_lease:=$lease}" ]
    }
    is_ready() { [ "$(as_node get node {{ node_name }} --output 'jsonpath={.status.conditions[?(@.type=="Ready")].status}')" = True ]; }
    {% if is_control %}
    await 'The API server' {{ kubectl }} --server {{ server | quote }} get --raw /readyz --request-timeout 10s
    {% endif %}
    await 'The kubelet' lease_moves
    {% if is_control %}
    await 'The control plane' {{ kubectl }} wait --for condition=Ready --timeout 5s --namespace kube-system \
      pod/{{ static_pods | join('-' ~ node_name ~ ' pod/') }}-{{ node_name }}
    {% endif %}
    {% if must_be_ready %}
    {% if changes | default([]) | select('search', 'containerd|docker|/etc/cluster-model/|' ~ packages_settings) | list %}
    sleep 50 # A kubelet takes this long to report a runtime that does not answer.
    {% endif %}
    await 'Readiness' is_ready
    {% endif %}
  args:
    executable: /bin/bash
  vars:
    server: https://{{ node_host }}:6443
  changed_when: false
