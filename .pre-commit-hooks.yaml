# See docs/pre-commit-and-ci.md.
- id: borrowscan
  name: borrowscan
  description: Scan the files being committed for text aimed at coding agents. For your own repository.
  language: golang
  entry: borrowscan scan --trust-repo --no-follow
  # File names follow, and one may look like a flag. End your own args with "--" too.
  args: ["--"]
  # Not commit-msg, where "git commit -v" shows the lines that a change removes.
  # These are the older names: pre-commit 4 still takes them, and 3.0 takes no others.
  stages: [commit, merge-commit, push, manual]
  types: []
  types_or: [file, symlink]
  # One run uses every core and gives one tally.
  require_serial: true

- id: borrowscan-gate
  name: borrowscan gate
  description: >-
    Scan a mirror after each pull and checkout, and write its quarantine marker.
    Install it only with `pre-commit install -c` and a config outside the mirror.
  language: golang
  entry: borrowscan gate --hook
  stages: [post-merge, post-checkout, post-rewrite]
  # These stages get no file names, and the hook would be skipped.
  always_run: true
  pass_filenames: false
  # The hook passes on a quarantine too, so its verdict must show.
  verbose: true
