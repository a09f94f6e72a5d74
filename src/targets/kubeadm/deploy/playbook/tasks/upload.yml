---
# An annotation tells which settings an object was made from. kubeadm drops it whenever it writes the object.
- name: Update kubeadm's and the kubelet's ConfigMaps, kube-proxy and CoreDNS
  ansible.builtin.shell:
    cmd: |
      set -e
      in_system() { {{ kubectl }} --namespace kube-system "$@"; }
      given=$(in_system get {{ item.object }} --ignore-not-found --output 'jsonpath={.metadata.annotations.cluster-model/settings}')
      [ "$given" != {{ digest }} ] || exit 0
      echo 'It differs from the model.'
      {% if not ansible_check_mode %}
      kubeadm init phase {{ item.phase }} {{ any_server }} --config /dev/stdin
      {% if 'restarts' in item %}
      in_system rollout restart {{ item.restarts }}
      {% endif %}
      in_system annotate --overwrite {{ item.object }} cluster-model/settings={{ digest }}
      {% endif %}
    stdin: "{{ uploaded_settings }}"
  vars:
    cluster: "{{ documents.ClusterConfiguration }}"
    digest: "{{ [item.follows, cluster.imageRepository | default('')] | to_nice_json | hash('sha256') }}"
  loop:
    - object: configmap/kubelet-config
      phase: upload-config all
      follows: ["{{ cluster }}", "{{ documents.KubeletConfiguration }}"]
      wanted: true
    - object: configmap/kube-proxy
      phase: addon kube-proxy
      follows: "{{ documents.KubeProxyConfiguration }}"
      restarts: daemonset/kube-proxy
      wanted: "{{ not cluster.proxy.disabled | default(false) }}"
    - object: deployment/coredns
      phase: addon coredns
      follows: "{{ cluster.dns | default({}) }}"
      wanted: "{{ not cluster.dns.disabled | default(false) }}"
  loop_control:
    label: "{{ item.object }}"
  when: item.wanted
  register: uploading
  until: uploading.rc == 0
  retries: 12
  changed_when: uploading.stdout != ''
  check_mode: false
