---
- name: Ask when the certificates expire
  ansible.builtin.command: kubeadm certs check-expiration --config {{ control_plane_settings }} --output json
  register: expiry
  changed_when: false
  failed_when: false
  check_mode: false

- name: Read the answer
  vars:
    report: "{{ expiry.stdout | from_json if expiry.rc == 0 else {} }}"
    soonest: "{{ report.certificates | default([]) | rejectattr('missing') | sort(attribute='residualTime') | first | default({}) }}"
    soonest_authority: "{{ report.certificateAuthorities | default([]) | rejectattr('missing') | sort(attribute='residualTime') | first | default({}) }}"
  block:
    - name: Note whether any has expired
      ansible.builtin.set_fact:
        has_expired: "{{ soonest.residualTime | default(1) <= 0 }}"

    - name: Say how long the certificates last
      ansible.builtin.debug:
        msg: >-
          {% if not soonest or not soonest_authority %}The certificates could not be read. {{ expiry.stderr }}
          {% elif has_expired %}The certificates EXPIRED on {{ soonest.expirationDate[:10] }}. Run renew.yml.
          {% else %}The certificates last {{ soonest.residualTime // 86400 }} more days, until {{ soonest.expirationDate[:10] }},
          and the authorities until {{ soonest_authority.expirationDate[:10] }}.{{ ' RUN renew.yml SOON.' if soonest.residualTime < 60 * 86400 else '' }}
          {% endif %}
