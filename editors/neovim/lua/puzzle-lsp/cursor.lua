---Puts the cursor where it belongs after an action, whose edit may throw it anywhere.
local M = {}

local cells = require('puzzle-lsp.cells')

---@param puzzle puzzle-lsp.Puzzle
---@return puzzle-lsp.Span?
local function first_cell(puzzle)
  return cells.locate(puzzle, { 1, 1 }) or cells.locate(puzzle, { 1, 1, 1 })
end

---@param puzzle puzzle-lsp.Puzzle
function M.go_to_start(puzzle)
  cells.go_to(first_cell(puzzle))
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

return M
