- id: puzzle-lsp-check
  name: puzzle-lsp check
  description: Report the faults in puzzle files.
  entry: puzzle-lsp check --force-exclude
  language: rust
  files: (?i)\.(chest|ohno|vox)$
  require_serial: true

- id: puzzle-lsp-fmt
  name: puzzle-lsp fmt
  description: Rewrite puzzle files in canonical spelling.
  entry: puzzle-lsp fmt --force-exclude
  language: rust
  files: (?i)\.(chest|ohno|vox)$
  require_serial: true
