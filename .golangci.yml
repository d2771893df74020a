version: "2"

linters:
  enable:
    - copyloopvar
    - errorlint
    - gocritic
    - gocyclo
    - intrange
    - misspell
    - modernize
    - nilerr
    - nolintlint
    - revive
    - testifylint
    - unconvert
    - unparam
    - usetesting
    - wastedassign
  settings:
    errcheck:
      exclude-functions:
        # Files that are written go through internal/atomicfile, which checks Close.
        - (*os.File).Close
        - (io.Closer).Close
        - (io/fs.File).Close
        - (*os.Root).Close
    gocyclo:
      min-complexity: 20
    misspell:
      ignore-rules:
        - teh # An author of the HDP paper.
    nolintlint:
      require-explanation: true
      require-specific: true
    testifylint:
      disable:
        - float-compare # Bit-for-bit equality is part of the contract.
  exclusions:
    rules:
      # avo is a language of its own, and reads best imported with a dot.
      - source: github.com/mmcloughlin/avo/
        linters: [revive, staticcheck]

formatters:
  enable:
    - gofmt
    - goimports
  settings:
    goimports:
      local-prefixes:
        - github.com/svcmine/svcmine

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
