---Finds puzzles in Markdown. Until a buffer has one, nothing else is loaded.
local M = {}

---A fence may be indented, quoted or in a list. Whether it truly is one is for the server to say.
local FENCE = [[\v\c^[-+*>.)0-9 \t]*(`{3,}|\~{3,})\s*]]
local LANGUAGE = [[\zs(chest|ohno|vox)\ze([ \t,{]|$)]]

---@param buf integer
---@return boolean
function M.has_puzzle(buf)
  return vim.api.nvim_buf_call(buf, function()
    return vim.fn.search(FENCE .. LANGUAGE, 'cnw') ~= 0
  end)
end

---@return string? name That of the nearest fence above the cursor's line, if it opens a puzzle.
function M.language_at_cursor()
  local line = vim.fn.getline(vim.fn.search(FENCE .. '%<.l', 'bnW'))
  local name = vim.fn.matchstr(line, FENCE .. LANGUAGE)
  return name ~= '' and name:lower() or nil
end

---@param buf integer The current buffer, which has just got its file type.
function M.watch(buf)
  local name = 'puzzle-lsp.markdown.' .. buf
  local group = vim.api.nvim_create_augroup(name, {})
  local function look()
    if vim.bo[buf].filetype ~= 'markdown' then
      vim.api.nvim_clear_autocmds({ group = group })
    elseif M.has_puzzle(buf) then
      vim.api.nvim_clear_autocmds({ group = group })
      if vim.list_contains(vim.lsp.config.puzzle_lsp.filetypes, 'markdown') then
        require('puzzle-lsp.buffer').connect(buf)
      end
    end
  end
  vim.api.nvim_create_autocmd(
    { 'TextChanged', 'InsertLeave' },
    { group = group, buffer = buf, callback = look }
  )
  look()
end

return M
