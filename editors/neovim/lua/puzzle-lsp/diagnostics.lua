---Shows diagnostics on their cells: a redundant given fades, and a wrong move stands out.
local M = {}

local cells = require('puzzle-lsp.cells')
local game = require('puzzle-lsp.game')

local protocol = vim.lsp.protocol
local namespace = vim.api.nvim_create_namespace('puzzle-lsp.diagnostics')

---@param diagnostic lsp.Diagnostic
---@return boolean
local function is_redundant(diagnostic)
  return diagnostic.severity == protocol.DiagnosticSeverity.Hint
    and vim.list_contains(diagnostic.tags or {}, protocol.DiagnosticTag.Unnecessary)
end

---@param buf integer
---@param span puzzle-lsp.Span
---@param groups string[]
local function mark(buf, span, groups)
  vim.api.nvim_buf_set_extmark(buf, namespace, span.line, span.start, {
    end_col = span.stop,
    hl_group = groups,
    priority = vim.hl.priorities.diagnostics + 1,
    strict = false,
  })
end

---An underline is easy to miss below a `#`, and a faded cell must keep its colour.
---@param client vim.lsp.Client
---@param buf integer
---@param diagnostics lsp.Diagnostic[]
local function draw(client, buf, diagnostics)
  vim.api.nvim_buf_clear_namespace(buf, namespace, 0, -1)
  for _, diagnostic in ipairs(vim.diagnostic.is_enabled({ bufnr = buf }) and diagnostics or {}) do
    if is_redundant(diagnostic) then
      local span = cells.span_of(client, buf, diagnostic.range)
      local is_number = cells.line_text(buf, span.line):find('^%d', span.start + 1)
      mark(buf, span, { 'PuzzleRedundant', is_number and 'PuzzleFadedBlue' or 'PuzzleFadedRed' })
    elseif vim.endswith(tostring(diagnostic.code), '-mistake') then
      mark(buf, cells.span_of(client, buf, diagnostic.range), { 'PuzzleMistake' })
    end
  end
end

---Hands Neovim only what it should list and count.
---@type lsp.Handler
function M.on_publish(err, published, context)
  local buf = vim.uri_to_bufnr(published.uri)
  local client = vim.lsp.get_client_by_id(context.client_id)
  local is_open = client ~= nil and vim.api.nvim_buf_is_loaded(buf)
  if client and is_open then
    draw(client, buf, published.diagnostics)
  end
  published.diagnostics = vim.tbl_filter(function(diagnostic)
    -- A game's hint is drawn step by step, and its diagnostic would say it all.
    local is_hint = is_open and vim.endswith(tostring(diagnostic.code), '-hint')
    return not is_redundant(diagnostic) and not (is_hint and game.may_be_in(buf))
  end, published.diagnostics)
  vim.lsp.handlers['textDocument/publishDiagnostics'](err, published, context)
end

return M
