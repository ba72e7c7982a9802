- id: yamend
  name: yamend check
  description: Report why a Kubernetes manifest will be refused.
  entry: yamend check --project .
  language: golang
  files: \.(ya?ml|json|tf|tofu)$|(^|/)(Kustomization$|templates/)
  require_serial: true # one run reads the project once
- id: yamend-fix
  name: yamend fix
  description: Make the safe fixes, and report what is left.
  entry: yamend fix --project .
  language: golang
  files: \.(ya?ml|json|tf|tofu)$|(^|/)(Kustomization$|templates/)
  require_serial: true # one run reads the project once
