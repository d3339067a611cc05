---Helpers for text. The server's words may quote a file or its name.
local M = {}

---Spells control characters out, as `^[`.
---@param line string
---@return string
function M.printable(line)
  -- Vim's strings hold a NUL as a line feed.
  return vim.fn.strtrans((line:gsub('%z', '\n')))
end

---@param text string
---@param width integer
---@return string[]
function M.wrapped(text, width)
  return vim.tbl_map(
    vim.trim,
    vim.fn.split(M.printable(text), [[\v.{1,]] .. math.max(20, width) .. [[}%(\s+|$)\zs]])
  )
end

---@param buf integer
---@return boolean
function M.is_blank(buf)
  return vim.api.nvim_buf_call(buf, function()
    return vim.fn.nextnonblank(1) == 0
  end)
end

return M
