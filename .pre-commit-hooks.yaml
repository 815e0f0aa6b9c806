- id: flow-lsp-check
  name: flow-lsp check
  description: Finds the mistakes in flows and runbooks, their configuration and their schemas.
  entry: flow-lsp check
  language: golang
  files: \.(flow|ya?ml|(params|store)\.schema\.json)$
  # A change to the configuration or to a schema can break a flow that did not change.
  pass_filenames: false
- id: flow-lsp-fmt
  name: flow-lsp fmt
  description: Formats flows.
  entry: flow-lsp fmt
  language: golang
  files: \.flow$
  require_serial: true
