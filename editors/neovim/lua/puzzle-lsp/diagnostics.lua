---Shows faults on their cells: a redundant given only fades, and a wrong move stands out.
local M = {}

local namespace = vim.api.nvim_create_namespace('puzzle-lsp.diagnostics')

---The user's own way to show diagnostics, for those above a hint.
---@param handler 'signs'|'virtual_text'|'virtual_lines'
---@return fun(namespace: integer, buf: integer): table|false
local function without_hints(handler)
  return function(shown, buf)
    local options = vim.diagnostic.config()[handler]
    if type(options) == 'function' then
      options = options(shown, buf)
    end
    local floor = { severity = { min = vim.diagnostic.severity.INFO } }
    return options and vim.tbl_extend('keep', options == true and {} or options, floor) or false
  end
end

---An underline is easy to miss below a `#`. Schemes grey out what is unnecessary, but a cell must
---keep its colour.
---@param fault vim.Diagnostic
---@param line string
---@return string? group
local function look_of(fault, line)
  if fault.code == 'ohno-mistake' then
    return 'PuzzleMistake'
  elseif fault.code == 'ohno-redundant' then
    return line:find('^%d', fault.col + 1) and 'PuzzleFadedBlue' or 'PuzzleFadedRed'
  end
end

---@type vim.diagnostic.Handler
vim.diagnostic.handlers['puzzle-lsp/cells'] = {
  show = function(_, buf, diagnostics)
    for _, fault in ipairs(diagnostics) do
      local line = vim.api.nvim_buf_get_lines(buf, fault.lnum, fault.lnum + 1, false)[1]
      local group = line and look_of(fault, line)
      if group then
        vim.api.nvim_buf_set_extmark(buf, namespace, fault.lnum, fault.col, {
          end_col = fault.end_col,
          hl_group = group,
          priority = vim.hl.priorities.diagnostics + 1,
          strict = false,
        })
      end
    end
  end,
  hide = function(shown, buf)
    local is_ours = vim.diagnostic.get_namespace(shown).opts['puzzle-lsp/cells']
    if is_ours and vim.api.nvim_buf_is_valid(buf) then
      vim.api.nvim_buf_clear_namespace(buf, namespace, 0, -1)
    end
  end,
}

---@param client vim.lsp.Client
function M.set_up(client)
  vim.diagnostic.config({
    signs = without_hints('signs'),
    virtual_text = without_hints('virtual_text'),
    virtual_lines = without_hints('virtual_lines'),
    ['puzzle-lsp/cells'] = true,
  }, vim.lsp.diagnostic.get_namespace(client.id))
end

return M
