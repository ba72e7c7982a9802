version: 2
project_name: yamend

before:
  hooks:
    - sh -c 'mkdir -p .assets && for shell in bash zsh fish; do go run . completion $shell > .assets/yamend.$shell; done'
    - sh -c 'go run -ldflags "-X github.com/yamend/yamend/ui/cli.version={{ .Version }}" . man > .assets/yamend.1'

builds:
  - env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    # Go templates keep every method of every type in the binary, so these libraries are mostly code that never runs.
    # Not inlining it, and padding each function less, saves 2.2 MB.
    gcflags:
      - k8s.io/api/...=-l
      - k8s.io/apimachinery/pkg/apis/...=-l
      - github.com/hashicorp/...=-l
      - github.com/zclconf/...=-l
      - github.com/google/gnostic-models/openapiv2=-l
      - net/...=-l
      - crypto/tls=-l
    ldflags: ["-s -w -funcalign=16 -X github.com/yamend/yamend/ui/cli.version={{ .Version }}"]

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files:
      - LICENSE
      - README.md
      - docs/*
      - src: .assets/*
        dst: share
        strip_parent: true

nfpms:
  - formats: [deb, rpm]
    description: Shows why a Kubernetes manifest will be refused, on the line that causes it, and mends it.
    maintainer: The yamend authors
    license: Apache-2.0
    section: admin
    contents:
      - {src: /usr/bin/yamend, dst: /usr/bin/kubectl-yamend, type: symlink}
      - {src: .assets/yamend.1, dst: /usr/share/man/man1/yamend.1}
      - {src: .assets/yamend.bash, dst: /usr/share/bash-completion/completions/yamend}
      - {src: .assets/yamend.fish, dst: /usr/share/fish/vendor_completions.d/yamend.fish}
      - {src: .assets/yamend.zsh, dst: /usr/share/zsh/vendor-completions/_yamend, packager: deb}
      - {src: .assets/yamend.zsh, dst: /usr/share/zsh/site-functions/_yamend, packager: rpm}
      - {src: LICENSE, dst: /usr/share/doc/yamend/copyright}

checksum:
  name_template: checksums.txt

# Named here, so that a checkout with no remote can be checked and built too.
release:
  github: {owner: yamend, name: yamend}
