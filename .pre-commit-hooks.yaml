- id: puzzle-lsp-check
  name: puzzle-lsp check
  description: Report the problems in puzzle files, and in the puzzles of Markdown files.
  entry: puzzle-lsp check --force-exclude
  language: rust
  files: (?i)\.(chest|ohno|vox|md|markdown)$
  require_serial: true

- id: puzzle-lsp-fmt
  name: puzzle-lsp fmt
  description: Rewrite puzzles in canonical style, in their own files and in Markdown.
  entry: puzzle-lsp fmt --force-exclude
  language: rust
  files: (?i)\.(chest|ohno|vox|md|markdown)$
  require_serial: true
