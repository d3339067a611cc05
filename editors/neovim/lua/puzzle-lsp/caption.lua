---Words under a board, in virtual lines. They never cover the board, nor move it.
local M = {}

---@alias puzzle-lsp.Chunk [string, string] Text, and its highlight group.

---How many columns the current window has for text.
---@return integer
function M.width()
  local info = vim.fn.getwininfo(vim.api.nvim_get_current_win())[1]
  return info.width - info.textoff
end

---Draws the lines and scrolls them into the current window, if it has room for the board as well.
---@param namespace integer
---@param board puzzle-lsp.Cells
---@param lines puzzle-lsp.Chunk[][]
---@return boolean fits
function M.draw(namespace, board, lines)
  local first, last = board.list[1].line, board.list[#board.list].line
  local room = vim.fn.winheight(0)
  if vim.api.nvim_win_text_height(0, { start_row = first, end_row = last }).all + #lines > room then
    return false
  end
  vim.api.nvim_buf_set_extmark(board.buf, namespace, last, 0, { virt_lines = lines })
  local top = vim.fn.line('w0') - 1
  while
    top < first
    and vim.api.nvim_win_text_height(0, { start_row = top, end_row = last }).all + #lines > room
  do
    top = top + 1
    vim.fn.winrestview({ topline = top + 1, lnum = math.max(vim.fn.line('.'), top + 1) })
  end
  return true
end

return M
