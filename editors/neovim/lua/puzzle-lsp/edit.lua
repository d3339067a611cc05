---Changes cells by key. Each change is an operator, so that `.` repeats it and `u` undoes it.
---
---The functions that keys call say whether they apply here.
local M = {}

local actions = require('puzzle-lsp.actions')
local catalog = require('puzzle-lsp.catalog')
local cells = require('puzzle-lsp.cells')
local game = require('puzzle-lsp.game')
local server = require('puzzle-lsp.server')
local typing = require('puzzle-lsp.typing')

local BLOCK = vim.keycode('<C-v>')
local MODES = { char = 'v', line = 'V', block = BLOCK }

---What `g@`, and so `.`, does.
---@type fun(kind: 'char'|'line'|'block')
M.operator = function() end

---@param change fun(kind: 'char'|'line'|'block')
---@param keys string
local function operate(change, keys)
  M.operator = change
  vim.o.operatorfunc = "v:lua.require'puzzle-lsp.edit'.operator"
  vim.api.nvim_feedkeys(keys, 'in', false)
end

---@param language puzzle-lsp.Language
---@param value string? Nil for a gap, which counts as the eraser.
---@param steps integer
---@return string
local function cycled(language, value, steps)
  if language.takesNumbers and tonumber(value) then
    return tostring(math.max(1, tonumber(value) + steps))
  end
  local position = 0
  for number, entry in ipairs(language.palette) do
    if entry.value == value then
      position = number - 1
    end
  end
  return language.palette[(position + steps) % #language.palette + 1].value
end

---Goes through the palette. A number counts up or down instead.
---@param steps integer
---@return boolean
function M.cycle(steps)
  operate(function()
    local here = cells.at_cursor()
    local language = here and catalog.language(here.client, here.buf)
    if here and language then
      -- As for any command, a count before `.` replaces the first.
      steps = vim.v.count == 0 and steps or vim.v.count * steps / math.abs(steps)
      cells.set(here, cycled(language, here.list[1].value, steps))
    end
  end, 'g@l')
  return true
end

---The cells that a region touches.
---@param from integer[] As from `getpos()`.
---@param to integer[]
---@param mode string A Visual mode.
---@param to_line_ends boolean
---@return puzzle-lsp.Cells?
local function cells_in(from, to, mode, to_line_ends)
  local columns = {}
  for _, piece in ipairs(vim.fn.getregionpos(from, to, { type = mode, exclusive = false })) do
    columns[piece[1][2] - 1] = { first = piece[1][3], last = piece[2][3] }
  end
  local first, last = math.min(from[2], to[2]) - 1, math.max(from[2], to[2]) - 1
  local found = cells.on_lines(vim.api.nvim_get_current_buf(), first, last)
  if not found then
    return nil
  end
  found.list = vim.tbl_filter(function(cell)
    local covered = columns[cell.line]
    return covered and cell.stop >= covered.first and (to_line_ends or cell.start < covered.last)
  end, found.list)
  return #found.list > 0 and found or nil
end

---@return string? symbol Nil if the user backs out.
local function read_symbol()
  local is_read, key = pcall(vim.fn.getcharstr)
  return is_read and key:match('^[!-~]$') and key:upper() or nil
end

---@param value string
local function paint_cell(value)
  operate(function()
    local here = cells.at_cursor()
    if here then
      cells.set(here, value)
    end
  end, 'g@l')
end

---Reads a symbol, and sets the selected cells or the one under the cursor. What stands between
---cells stays.
---@return boolean
function M.paint()
  local mode = vim.fn.mode()
  local is_visual = vim.list_contains(vim.tbl_values(MODES), mode)
  local to_line_ends = mode == BLOCK and vim.fn.getcurpos()[5] == vim.v.maxcol
  if is_visual and not cells_in(vim.fn.getpos('v'), vim.fn.getpos('.'), mode, to_line_ends) then
    return false
  end
  local value = read_symbol()
  if value and is_visual then
    operate(function(kind)
      local chosen = cells_in(vim.fn.getpos("'["), vim.fn.getpos("']"), MODES[kind], to_line_ends)
      if chosen then
        cells.set(chosen, value)
      end
    end, 'g@')
  elseif value then
    paint_cell(value)
  end
  return true
end

---Makes a move, in a game only.
---@param name string A colour of the palette, or `erase`.
---@return boolean
function M.move(name)
  local language = game.at_cursor() and catalog.language(server.attached(0), 0)
  local value = language and catalog.symbol(language, name)
  if not value then
    return false
  elseif vim.fn.mode() ~= 'n' then
    typing.type(value)
  elseif cells.at_cursor() then
    paint_cell(value)
  else
    return false
  end
  return true
end

---Runs an action that a count or `.` repeats.
---@param action string
---@return boolean
function M.act(action)
  local count = vim.v.count1
  operate(function()
    count = vim.v.count == 0 and count or vim.v.count
    for _ = 1, count do
      if not actions.run(action, {}, true) then
        return
      end
    end
  end, 'g@l')
  return true
end

return M
