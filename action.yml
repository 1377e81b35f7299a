name: borrowscan
description: Scan a repository for text aimed at coding agents.
branding:
  icon: shield
  color: gray-dark

inputs:
  paths:
    description: Files and folders to scan, one a line.
    default: "."
  base:
    description: Report only what HEAD adds since it branched from this revision, whose history must have been fetched.
    default: ""
  since:
    description: Scan only the files of HEAD that differ from this revision, which must have been fetched.
    default: ""
  fail-on:
    description: Fail the step on block, glance or never.
    default: block
  exclude:
    description: Patterns to leave out, in .gitignore's syntax, one a line.
    default: ""
  config:
    description: A config file. A pull request can edit one that is in the checkout.
    default: ""
  baseline:
    description: A baseline of accepted findings. A pull request can edit one that is in the checkout.
    default: ""
  trust-repo:
    description: Obey the repository's ignore files, config and inline allows. With true, a pull request can excuse itself.
    default: "false"
  sarif-file:
    description: Also write the findings to this file, as SARIF.
    default: ""

runs:
  using: composite
  steps:
    # No setup-go, which would change the Go of every later step. Any Go since 1.21 fetches the toolchain that we need.
    - name: Build borrowscan
      shell: bash
      run: |
        go=$(command -v go || true)
        for cached in "${RUNNER_TOOL_CACHE:-}"/go/*/*/bin/go{,.exe}; do
          [[ -n $go || ! -x $cached ]] || go=$cached
        done
        if [[ -z $go ]]; then
          echo "::error::borrowscan is built with Go, which this runner lacks: add actions/setup-go before this step"
          exit 2
        fi
        unset GOOS GOARCH GOROOT
        GOTOOLCHAIN=auto GOFLAGS=-trimpath GOWORK=off CGO_ENABLED=0 \
          "$go" build -C "$GITHUB_ACTION_PATH" -buildvcs=false -o "$RUNNER_TEMP/borrowscan-action/" ./cmd/borrowscan

    - name: Scan
      shell: bash
      # Inputs reach the script as variables, never as its text.
      env:
        SCAN_PATHS: ${{ inputs.paths }}
        SCAN_BASE: ${{ inputs.base }}
        SCAN_SINCE: ${{ inputs.since }}
        SCAN_FAIL_ON: ${{ inputs.fail-on }}
        SCAN_EXCLUDE: ${{ inputs.exclude }}
        SCAN_CONFIG: ${{ inputs.config }}
        SCAN_BASELINE: ${{ inputs.baseline }}
        SCAN_TRUST_REPO: ${{ inputs.trust-repo }}
        SCAN_SARIF_FILE: ${{ inputs.sarif-file }}
      run: |
        args=(--no-follow "--trust-repo=$SCAN_TRUST_REPO")
        [[ -z $SCAN_BASE ]] || args+=("--base=$SCAN_BASE")
        [[ -z $SCAN_SINCE ]] || args+=("--since=$SCAN_SINCE")
        [[ -z $SCAN_CONFIG ]] || args+=("--config=$SCAN_CONFIG")
        [[ -z $SCAN_BASELINE ]] || args+=("--baseline=$SCAN_BASELINE")
        while read -r line; do [[ -z $line ]] || args+=("--exclude=$line"); done <<<"$SCAN_EXCLUDE"
        args+=(--)
        while read -r line; do [[ -z $line ]] || args+=("$line"); done <<<"$SCAN_PATHS"

        scan() { "$RUNNER_TEMP/borrowscan-action/borrowscan" scan "$@" "${args[@]}"; }
        status=0
        scan --format=github "--fail-on=$SCAN_FAIL_ON" || status=$?
        if [[ -n $SCAN_SARIF_FILE ]]; then
          scan --format=sarif --fail-on=never >"$RUNNER_TEMP/borrowscan.sarif" || status=$?
          # The checkout may hold a link of that name, which must not be written through.
          rm -f -- "$SCAN_SARIF_FILE"
          mv -- "$RUNNER_TEMP/borrowscan.sarif" "$SCAN_SARIF_FILE"
        fi
        exit "$status"
