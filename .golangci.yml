version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - durationcheck
    - errname
    - errorlint
    - gocritic
    - intrange
    - misspell
    - nilerr
    - nolintlint
    - revive
    - thelper
    - unconvert
    - unparam
    - usestdlibvars
  settings:
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    presets:
      - std-error-handling
    rules:
      # A String or Error method needs no comment to say what it is.
      - linters: [revive]
        text: 'exported method .*\.(String|Error) should have comment'
      # A seam.Door is used only through a method that the linter cannot see from outside seam.
      - linters: [unused]
        text: '((field|type) \w*[dD]oor|field hooks|\.open) is unused'

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

formatters:
  enable:
    - gofmt
