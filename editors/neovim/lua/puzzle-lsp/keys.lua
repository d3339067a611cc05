---The `<Plug>` maps, and the keys that a puzzle's buffer gets unless they are turned off.
local M = {}

local actions = require('puzzle-lsp.actions')
local catalog = require('puzzle-lsp.catalog')
local cells = require('puzzle-lsp.cells')
local edit = require('puzzle-lsp.edit')
local hint = require('puzzle-lsp.hint')
local mappings = require('puzzle-lsp.mappings')
local motion = require('puzzle-lsp.motion')

---@param move puzzle-lsp.Motion
---@param direction integer
---@return fun(): boolean
local function counted(move, direction)
  return function()
    local steps, here = direction * vim.v.count1, cells.at_cursor()
    return here ~= nil and move(steps, here)
  end
end

---@param name string
---@param key string
---@param move puzzle-lsp.Motion
---@param direction integer
---@param needs? string
---@return puzzle-lsp.Binding
local function moving(name, key, move, direction, needs)
  local keys = { n = { key }, x = { key } }
  return { name = name, keys = keys, needs = needs, run = counted(move, direction) }
end

---@param action string
---@param key? string
---@return puzzle-lsp.Binding
local function acting(action, key)
  local function run()
    return edit.act(action)
  end
  return { name = action, keys = { n = { key } }, needs = action, run = run }
end

---@param name string A colour of the palette, or `erase`.
---@param keys string[]
---@return puzzle-lsp.Binding
local function playing(name, keys)
  local function run()
    return edit.move(name)
  end
  return { name = name, keys = { n = keys, i = {} }, needs = 'play', run = run }
end

---For actions that change no text, and so leave `.` as it was.
---@param action string
---@param key string
---@return puzzle-lsp.Binding
local function asking(action, key)
  local function run()
    actions.run(action, {}, true)
    return true
  end
  return { name = action, keys = { n = { key } }, needs = action, run = run }
end

---@param name string
---@param key string
---@param run fun(step: integer, count: integer)
---@return puzzle-lsp.Binding
local function during_hint(name, key, run)
  local function run_if_shown()
    local shown = hint.shown(vim.api.nvim_get_current_buf())
    if shown then
      run(shown.index, shown.count)
    end
    return shown ~= nil
  end
  return { name = name, keys = { n = { key } }, needs = 'hint', run = run_if_shown }
end

---@type puzzle-lsp.Binding[]
local BINDINGS = {
  { name = 'cycle', keys = { n = { '<CR>', '<C-a>' } }, run = counted(edit.cycle, 1) },
  { name = 'cycle-back', keys = { n = { '<C-x>' } }, run = counted(edit.cycle, -1) },
  { name = 'paint', keys = { n = {}, x = { 'r' } }, run = edit.paint },

  moving('next-cell', 'w', motion.by_cell, 1),
  moving('previous-cell', 'b', motion.by_cell, -1),
  moving('left', '<Left>', motion.by_column, -1),
  moving('right', '<Right>', motion.by_column, 1),
  moving('up', '<Up>', motion.by_row, -1),
  moving('down', '<Down>', motion.by_row, 1),
  moving('next-layer', ']]', motion.by_layer, 1, 'delete-layer'),
  moving('previous-layer', '[[', motion.by_layer, -1, 'delete-layer'),

  acting('insert-row-above', '<LocalLeader>k'),
  acting('insert-row-below', '<LocalLeader>j'),
  acting('insert-column-left', '<LocalLeader>h'),
  acting('insert-column-right', '<LocalLeader>l'),
  acting('insert-layer-above', '<LocalLeader>K'),
  acting('insert-layer-below', '<LocalLeader>J'),
  acting('delete-row', '<LocalLeader>dr'),
  acting('delete-column', '<LocalLeader>dc'),
  acting('delete-layer', '<LocalLeader>dl'),
  acting('rotate-left', '<LocalLeader><lt>'),
  acting('rotate-right', '<LocalLeader>>'),

  playing('blue', { 'o', 'O' }),
  playing('red', { '#' }),
  playing('erase', { 'x' }),
  asking('hint', 'gh'),
  asking('find-mistake', 'gm'),
  acting('apply-hint', 'gH'),
  during_hint('hint-next', '>', function(step, count)
    actions.run('hint', { step = math.min(step + vim.v.count1, count - 1) }, true)
  end),
  during_hint('hint-back', '<lt>', function(step)
    actions.run('hint', { step = math.max(step - vim.v.count1, 0) }, true)
  end),
  during_hint('hint-move', '=', function()
    edit.act('apply-hint')
  end),
}

---Maps every key at once, so that none is lost while the server starts.
---@param buf integer The current buffer.
function M.set_up(buf)
  for _, binding in ipairs(BINDINGS) do
    mappings.add(buf, binding)
  end
end

---Drops the keys that this puzzle has no use for, and gives its other actions `<Plug>` maps.
---@param buf integer
---@param language puzzle-lsp.Language
function M.fit(buf, language)
  local ids, bound = catalog.ids(language.actions), {}
  for _, binding in ipairs(BINDINGS) do
    bound[binding.name] = true
    if binding.needs and not vim.list_contains(ids, binding.needs) then
      mappings.remove(buf, binding.name)
    end
  end
  for _, id in ipairs(ids) do
    if not bound[id] then
      mappings.add(buf, acting(id))
    end
  end
end

---@return string[] keys The default keys that a global mapping has taken, each with its binding.
function M.taken()
  local taken = {}
  for _, binding in ipairs(BINDINGS) do
    for _, key in ipairs(binding.keys.n) do
      if mappings.global('n', key) then
        table.insert(taken, ('%s (%s)'):format(key, binding.name))
      end
    end
  end
  return taken
end

return M
