---The `<Plug>` maps, and the keys that a puzzle's buffer gets unless they are turned off.
local M = {}

local actions = require('puzzle-lsp.actions')
local edit = require('puzzle-lsp.edit')
local hint = require('puzzle-lsp.hint')
local motion = require('puzzle-lsp.motion')

---@class puzzle-lsp.Binding
---@field name string As in `<Plug>(puzzle-NAME)`.
---@field keys table<string, string[]> By mode.
---@field filetype? string The only one that has it.
---@field run fun(): boolean Whether it applies here. If not, the key does what it usually does.

---@param move fun(steps: integer): boolean
---@param direction integer
---@return fun(): boolean
local function counted(move, direction)
  return function()
    return move(direction * vim.v.count1)
  end
end

---@param name string
---@param key string
---@param move fun(steps: integer): boolean
---@param direction integer
---@param filetype? string
---@return puzzle-lsp.Binding
local function moving(name, key, move, direction, filetype)
  local keys = { n = { key }, x = { key } }
  return { name = name, keys = keys, filetype = filetype, run = counted(move, direction) }
end

---@param action string
---@param key? string
---@param filetype? string
---@return puzzle-lsp.Binding
local function acting(action, key, filetype)
  local function run()
    return edit.act(action)
  end
  return { name = action, keys = { n = { key } }, filetype = filetype, run = run }
end

---@param name string
---@param value string
---@param keys table<string, string[]>
---@return puzzle-lsp.Binding
local function playing(name, value, keys)
  local function run()
    return edit.move(value)
  end
  return { name = name, keys = keys, filetype = 'ohno', run = run }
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
  return { name = action, keys = { n = { key } }, filetype = 'ohno', run = run }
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
  return { name = name, keys = { n = { key } }, filetype = 'ohno', run = run_if_shown }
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
  moving('next-layer', ']]', motion.by_layer, 1, 'vox'),
  moving('previous-layer', '[[', motion.by_layer, -1, 'vox'),

  acting('insert-row-above', '<LocalLeader>k'),
  acting('insert-row-below', '<LocalLeader>j'),
  acting('insert-column-left', '<LocalLeader>h'),
  acting('insert-column-right', '<LocalLeader>l'),
  acting('insert-layer-above', '<LocalLeader>K', 'vox'),
  acting('insert-layer-below', '<LocalLeader>J', 'vox'),
  acting('delete-row', '<LocalLeader>dr'),
  acting('delete-column', '<LocalLeader>dc'),
  acting('delete-layer', '<LocalLeader>dl', 'vox'),
  acting('rotate-left', '<LocalLeader><lt>'),
  acting('rotate-right', '<LocalLeader>>'),

  playing('blue', 'O', { n = { 'o', 'O' }, i = { 'o', 'O' } }),
  playing('red', '#', { n = { '#' }, i = { '#' } }),
  playing('erase', '.', { n = { 'x' }, i = { '.' } }),
  asking('hint', 'gh'),
  asking('find-mistake', 'gm'),
  acting('apply-hint', 'gH', 'ohno'),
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

---@param binding puzzle-lsp.Binding
---@param mode string
---@return string[]
local function keys_of(binding, mode)
  local setting = vim.g.puzzle_lsp_keys
  local chosen = nil
  if type(setting) == 'table' then
    chosen = setting[binding.name]
  end
  if setting == false or setting == 0 or chosen == false or vim.g.no_plugin_maps then
    return {}
  elseif not chosen or #binding.keys[mode] == 0 or mode == 'i' then
    return binding.keys[mode]
  end
  return type(chosen) == 'table' and chosen or { chosen }
end

---Does what the key would do without this plugin, which may be a global map of the user's.
---@param mode string
---@param key string
local function pass_on(mode, key)
  local keys, flags = vim.keycode(key), 'in'
  for _, map in ipairs(vim.api.nvim_get_keymap(mode)) do
    if map.lhsraw == keys or map.lhsrawalt == keys then
      map.lhs = '<Plug>(puzzle-passed-on)'
      keys, flags = vim.keycode(map.lhs), 'im'
      map.lhsraw, map.lhsrawalt = keys, nil
      vim.fn.mapset(mode, false, map)
      break
    end
  end
  if mode ~= 'i' then
    local register = vim.v.register == '"' and '' or '"' .. vim.v.register
    keys = register .. (vim.v.count == 0 and '' or vim.v.count) .. keys
  end
  vim.api.nvim_feedkeys(keys, flags, false)
end

---@param buf integer
---@param binding puzzle-lsp.Binding
local function bind(buf, binding)
  local options = { buffer = buf, desc = 'Puzzle: ' .. binding.name:gsub('-', ' ') }
  for mode in pairs(binding.keys) do
    vim.keymap.set(mode, ('<Plug>(puzzle-%s)'):format(binding.name), binding.run, options)
    for _, key in ipairs(keys_of(binding, mode)) do
      vim.keymap.set(mode, key, function()
        if not binding.run() then
          pass_on(mode, key)
        end
      end, options)
    end
  end
end

---@param buf integer
function M.set_up(buf)
  local labels = {}
  for _, binding in ipairs(BINDINGS) do
    if (binding.filetype or vim.bo[buf].filetype) == vim.bo[buf].filetype then
      bind(buf, binding)
      local key = keys_of(binding, 'n')[1]
      labels[binding.name] = key and vim.fn.keytrans(vim.keycode(key)):gsub('<lt>', '<')
    end
  end
  -- For captions that say which key to press.
  vim.b[buf].puzzle_lsp_key_labels = labels
end

---Gives each action that has no binding a `<Plug>` map too.
---@param buf integer
---@param language puzzle-lsp.Language
function M.add_actions(buf, language)
  local bound = {}
  for _, binding in ipairs(BINDINGS) do
    bound[binding.name] = true
  end
  for _, action in ipairs(language.actions) do
    if not bound[action.id] then
      bind(buf, acting(action.id))
    end
  end
end

---@param buf integer
function M.tear_down(buf)
  for _, mode in ipairs({ 'n', 'x', 'i' }) do
    for _, map in ipairs(vim.api.nvim_buf_get_keymap(buf, mode)) do
      if vim.startswith(map.desc or '', 'Puzzle: ') then
        vim.keymap.del(mode, map.lhs, { buffer = buf })
      end
    end
  end
end

return M
