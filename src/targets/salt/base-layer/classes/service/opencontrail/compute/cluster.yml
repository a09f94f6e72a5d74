applications:
- opencontrail
parameters:
  opencontrail:
    compute: {enabled: true}
