parameters:
  kubernetes:
    master:
      auth: {mode: 'Node,RBAC'}
