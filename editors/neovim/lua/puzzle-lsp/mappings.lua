---Maps keys in a puzzle's buffer. A default key never shadows a mapping of the user's.
local M = {}

---@class puzzle-lsp.Binding
---@field name string As in `<Plug>(puzzle-NAME)`.
---@field keys table<string, string[]> The default keys, by mode.
---@field needs? string An action. A puzzle without it does not have this binding.
---@field run fun(): boolean Whether it applies here. If not, the key does what it usually does.

---A mapping's description starts so, by which we know our own.
local PREFIX = 'Puzzle: '

---@param name string
---@return string
local function description(name)
  return PREFIX .. name:gsub('-', ' ')
end

---@return boolean
function M.are_on()
  local setting = vim.g.puzzle_lsp_keys
  return setting ~= false and setting ~= 0 and not vim.g.no_plugin_maps
end

---@param name string
---@return string[]? keys Those that the user has chosen in place of the defaults.
local function chosen_keys(name)
  local setting = vim.g.puzzle_lsp_keys
  if type(setting) ~= 'table' or setting[name] == nil then
    return nil
  end
  return type(setting[name]) == 'table' and setting[name] or { setting[name] or nil }
end

---@param mode string
---@param key string
---@return table?
function M.global(mode, key)
  local raw = vim.keycode(key)
  return vim.iter(vim.api.nvim_get_keymap(mode)):find(function(map)
    return map.lhsraw == raw or map.lhsrawalt == raw
  end)
end

---Does what the key would do without this plugin.
---@param mode string
---@param key string
local function pass_on(mode, key)
  local keys, flags = vim.keycode(key), 'in'
  local map = M.global(mode, key)
  if map then
    map.lhs = '<Plug>(puzzle-passed-on)'
    keys, flags = vim.keycode(map.lhs), 'im'
    map.lhsraw, map.lhsrawalt = keys, nil
    vim.fn.mapset(mode, false, map)
  end
  local register = vim.v.register == '"' and '' or '"' .. vim.v.register
  vim.api.nvim_feedkeys(register .. (vim.v.count == 0 and '' or vim.v.count) .. keys, flags, false)
end

---@param buf integer
---@param binding puzzle-lsp.Binding
---@param mode string
---@param key string
---@param is_default boolean
local function map_key(buf, binding, mode, key, is_default)
  if is_default and not vim.tbl_isempty(vim.fn.maparg(key, mode, false, true)) then
    return
  end
  vim.keymap.set(mode, key, function()
    -- Plugin managers load some mappings after the first file has opened.
    if (is_default and M.global(mode, key)) or not binding.run() then
      pass_on(mode, key)
    end
  end, { buffer = buf, desc = description(binding.name) })
end

---@param buf integer The current buffer, if the binding has default keys.
---@param binding puzzle-lsp.Binding
function M.add(buf, binding)
  local plug = ('<Plug>(puzzle-%s)'):format(binding.name)
  for mode, defaults in pairs(binding.keys) do
    vim.keymap.set(mode, plug, binding.run, { buffer = buf, desc = description(binding.name) })
    local chosen = #defaults > 0 and chosen_keys(binding.name)
    for _, key in ipairs(M.are_on() and (chosen or defaults) or {}) do
      map_key(buf, binding, mode, key, not chosen)
    end
  end
end

---@param buf integer
---@param name? string A binding's. Without it, all go.
function M.remove(buf, name)
  for _, mode in ipairs({ 'n', 'x', 'i' }) do
    for _, map in ipairs(vim.api.nvim_buf_get_keymap(buf, mode)) do
      if vim.startswith(map.desc or '', PREFIX) and (not name or map.desc == description(name)) then
        vim.keymap.del(mode, map.lhs, { buffer = buf })
      end
    end
  end
end

---@param buf integer
---@param name string A binding's.
---@return string? key One that runs it now, as the user would write it.
function M.label(buf, name)
  for _, map in ipairs(vim.api.nvim_buf_get_keymap(buf, 'n')) do
    local is_key = map.desc == description(name) and not vim.startswith(map.lhs, '<Plug>')
    if is_key and (chosen_keys(name) or not M.global('n', map.lhs)) then
      return (vim.fn.keytrans(map.lhsraw):gsub('<lt>', '<'))
    end
  end
end

---Calls back at each Esc, even one that is mapped to something else.
---@param namespace integer
---@param callback fun()
function M.on_escape(namespace, callback)
  local escape = vim.keycode('<Esc>')
  vim.on_key(function(key, typed)
    if key == escape or vim.startswith(typed, escape) then
      callback()
    end
  end, namespace)
end

return M
