---Continues a drawing that is taller than its text in virtual lines.
local M = {}

local server = require('puzzle-lsp.server')

local namespace = vim.api.nvim_create_namespace('puzzle-lsp.overflow')

---@param buf integer
---@param overflows { line: integer, rows: string[] }[]
local function draw(buf, overflows)
  vim.api.nvim_buf_clear_namespace(buf, namespace, 0, -1)
  for _, overflow in ipairs(overflows) do
    vim.api.nvim_buf_set_extmark(buf, namespace, overflow.line, 0, {
      virt_lines = vim.tbl_map(function(row)
        return { { row, 'LspInlayHint' } }
      end, overflow.rows),
      virt_lines_overflow = 'scroll',
      strict = false,
    })
  end
end

---Asks for the rows that go with the inlay hints that have just come.
---@param hints lsp.HandlerContext
function M.refresh(hints)
  local client, buf = vim.lsp.get_client_by_id(hints.client_id), assert(hints.bufnr)
  if not client or not vim.api.nvim_buf_is_loaded(buf) then
    return
  end
  local params = { textDocument = vim.lsp.util.make_text_document_params(buf) }
  server.request(client, 'puzzleLsp/overflow', params, function(_, overflows, context)
    local is_current = vim.api.nvim_buf_is_loaded(buf)
      and vim.lsp.util.buf_versions[buf] == context.version
    if is_current and vim.lsp.inlay_hint.is_enabled({ bufnr = buf }) then
      draw(buf, overflows or {})
    end
  end, buf)
end

---Hides the rows if the hints above them have gone, for which Neovim has no event.
---@param buf integer
function M.follow_inlay_hints(buf)
  if not vim.lsp.inlay_hint.is_enabled({ bufnr = buf }) then
    vim.api.nvim_buf_clear_namespace(buf, namespace, 0, -1)
  end
end

return M
