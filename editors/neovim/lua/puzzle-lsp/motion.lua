---Moves the cursor by cell and by layer.
local M = {}

local cells = require('puzzle-lsp.cells')

---Starts from the cell under the cursor, and says whether it applies there.
---@alias puzzle-lsp.Motion fun(steps: integer, here: puzzle-lsp.Cells): boolean

---A place's number in written order, from 0.
---@param place puzzle-lsp.Place
---@param size puzzle-lsp.Place
---@return integer
local function ordinal(place, size)
  local number = 0
  for axis, length in ipairs(size) do
    number = number * length + place[axis] - 1
  end
  return number
end

---@param number integer
---@param size puzzle-lsp.Place
---@return puzzle-lsp.Place
local function place_at(number, size)
  local place = {}
  for axis = #size, 1, -1 do
    place[axis] = number % size[axis] + 1
    number = math.floor(number / size[axis])
  end
  return place
end

---@param here puzzle-lsp.Cells
---@param place puzzle-lsp.Place
---@return boolean moved
local function go(here, place)
  local span = cells.locate(here, place)
  if not span or (span.line + 1 == vim.fn.line('.') and span.start + 1 == vim.fn.col('.')) then
    return false
  end
  cells.go_to(span)
  return true
end

---From beside a cell, the first step is the one onto it.
---@param cell puzzle-lsp.Cell
---@param steps integer
---@return integer
local function steps_from(cell, steps)
  local column = vim.fn.col('.') - 1
  if steps > 0 and column < cell.start then
    return steps - 1
  elseif steps < 0 and column >= cell.stop then
    return steps + 1
  end
  return steps
end

---In written order, so from the end of a row to the start of the next.
---@type puzzle-lsp.Motion
function M.by_cell(steps, here)
  local cell = here.list[1]
  local wanted = ordinal(cell.place, here.size) + steps_from(cell, steps)
  local last = ordinal(here.size, here.size)
  if
    (wanted > last and vim.deep_equal(cell.place, here.size)) or (wanted < 0 and wanted == steps)
  then
    return false
  end
  return go(here, place_at(math.max(0, math.min(wanted, last)), here.size))
end

---Stops at the row's end.
---@type puzzle-lsp.Motion
function M.by_column(steps, here)
  local place, axis = here.list[1].place, #here.size
  place[axis] =
    math.max(1, math.min(place[axis] + steps_from(here.list[1], steps), here.size[axis]))
  go(here, place)
  return true
end

---From a layer's last row, goes on to the next layer's first.
---@type puzzle-lsp.Motion
function M.by_row(steps, here)
  local width = here.size[#here.size]
  local wanted = ordinal(here.list[1].place, here.size) + steps * width
  return wanted >= 0
    and wanted <= ordinal(here.size, here.size)
    and go(here, place_at(wanted, here.size))
end

---To the same row and column, and no further than the top or bottom layer.
---@type puzzle-lsp.Motion
function M.by_layer(steps, here)
  if #here.size < 3 then
    return false
  end
  local place = here.list[1].place
  place[1] = math.max(1, math.min(place[1] + steps, here.size[1]))
  go(here, place)
  return true
end

return M
