---Puts the cursor where it belongs after an action, whose edit may throw it anywhere.
local M = {}

local cells = require('puzzle-lsp.cells')

---@param puzzle puzzle-lsp.Cells
---@return puzzle-lsp.Span?
local function first_cell(puzzle)
  return cells.locate(puzzle, vim.fn['repeat']({ 1 }, #puzzle.size))
end

---@param old string[]
---@return integer line The first of the current buffer that differs, from 0.
local function first_change(old)
  local new = vim.api.nvim_buf_get_lines(0, 0, -1, true)
  local line = 1
  while line < #new and new[line] == old[line] do
    line = line + 1
  end
  return line - 1
end

---Back to the same row, column and layer, or as near as the puzzle now reaches.
---@param before puzzle-lsp.Cells The cell that it was on.
function M.return_to(before)
  local first = first_cell(before)
  local now = first and cells.on_lines(before.buf, first.line, first.line)
  if not now then
    return
  end
  local place = {}
  for axis, length in ipairs(now.size) do
    place[axis] = math.min(before.list[1].place[axis], length)
  end
  cells.go_to(cells.locate(now, place) or now.list[1])
end

---A new puzzle is the first that has a cell on or below the first line that changed.
---@param old string[] The lines before it was written.
function M.go_to_new_puzzle(old)
  for line = first_change(old), vim.fn.line('$') - 1 do
    local found = cells.on_lines(vim.api.nvim_get_current_buf(), line, line)
    if found then
      return cells.go_to(first_cell(found) or found.list[1])
    end
  end
end

---@param old string[] The lines before the move.
function M.go_to_move(old)
  local line = first_change(old)
  local was, now, column = old[line + 1] or '', vim.fn.getline(line + 1), 1
  while column < #now and now:byte(column) == was:byte(column) do
    column = column + 1
  end
  vim.fn.cursor(line + 1, column)
end

return M
