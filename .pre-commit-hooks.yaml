- id: yamend
  name: yamend check
  description: Report why a Kubernetes manifest will be refused.
  entry: yamend check
  language: golang
  files: \.(ya?ml|tf)$
  require_serial: true # one run sees every file, and so the CRDs and kustomizations among them
- id: yamend-fix
  name: yamend fix
  description: Make the safe fixes, and report what is left.
  entry: yamend fix
  language: golang
  files: \.(ya?ml|tf)$
  require_serial: true
