# See "Releases" in CONTRIBUTING.md. The same commit and toolchain give the same bytes.
version: 2
project_name: borrowscan

before:
  hooks:
    - bash .ci/completions .completions

builds:
  - &program
    id: borrowscan
    binary: borrowscan
    main: ./cmd/borrowscan
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X github.com/borrowscan/borrowscan/internal/version.release={{ .Tag }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"
  - <<: *program
    id: borrow
    binary: borrow
    main: ./cmd/borrow

archives:
  - name_template: "borrowscan_{{ .Tag }}_{{ .Os }}_{{ .Arch }}"
    wrap_in_directory: true
    formats: [tar.gz]
    format_overrides:
      - {goos: windows, formats: [zip]}
    builds_info: {owner: root, group: root, mode: 0755, mtime: "{{ .CommitDate }}"}
    files:
      - src: "{LICENSE,README.md,SECURITY.md}"
        info: &plain {owner: root, group: root, mode: 0644, mtime: "{{ .CommitDate }}"}
      - {src: docs, info: *plain}
      - {src: .completions, dst: completions, info: *plain}

checksum:
  name_template: checksums.txt

changelog:
  disable: true

# The archives are published by hand.
release:
  disable: true
