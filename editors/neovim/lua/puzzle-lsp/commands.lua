---What each `:Puzzle…` command does with its arguments.

local View = require('puzzle-lsp.view')
local actions = require('puzzle-lsp.actions')
local catalog = require('puzzle-lsp.catalog')
local export = require('puzzle-lsp.export')
local magicavoxel = require('puzzle-lsp.magicavoxel')
local message = require('puzzle-lsp.message')
local mode = require('puzzle-lsp.mode')
local preview = require('puzzle-lsp.preview')
local server = require('puzzle-lsp.server')
local starters = require('puzzle-lsp.starters')

---@alias puzzle-lsp.Call vim.api.keyset.create_user_command.command_args

---@class puzzle-lsp.Command
---@field run fun(call: puzzle-lsp.Call)
---@field complete? fun(argument: integer, lead: string): string[]

---@type table<string, puzzle-lsp.Command>
local M = {}

---@return vim.lsp.Client?
local function ready()
  return server.ready(vim.api.nvim_get_current_buf())
end

---Whether the buffer is a named file of one of these types. If not, the user is told.
---@param call puzzle-lsp.Call
---@param filetypes string[]
---@return boolean
local function is_in(call, filetypes)
  if not vim.list_contains(filetypes, vim.bo.filetype) then
    local kinds = ('.' .. table.concat(filetypes, ', .')):gsub(', ([^,]*)$', ' or %1')
    message.error((':%s works in a %s text file.'):format(call.name, kinds))
    return false
  elseif vim.api.nvim_buf_get_name(0) == '' then
    message.error(('Name this buffer first, as in :file new.%s'):format(vim.bo.filetype))
    return false
  end
  return true
end

---@return string[]
local function text_filetypes()
  return vim.lsp.config[server.NAME].filetypes
end

---@param call puzzle-lsp.Call
---@return boolean
local function is_in_any_puzzle(call)
  return vim.bo.filetype == 'magicavoxel' or is_in(call, text_filetypes())
end

---Whether an optional argument is one of its choices. If not, the user is told them.
---@param word string?
---@param choices string[]
---@return boolean
local function accepts(word, choices)
  if word and not vim.list_contains(choices, word) then
    message.error(('"%s" is not one of: %s.'):format(word, table.concat(choices, ', ')))
    return false
  end
  return true
end

---@param choices string[]
---@return fun(): string[]
local function offer(choices)
  return function()
    return choices
  end
end

---Runs an action, where the server has one of that name for this kind of file.
---@param call puzzle-lsp.Call
---@param action string
---@param options? puzzle-lsp.RunOptions
local function run_action(call, action, options)
  local client, filetypes = ready(), {}
  for _, language in ipairs(catalog.languages(client)) do
    if vim.list_contains(catalog.action_ids(language), action) then
      table.insert(filetypes, language.name)
    end
  end
  if client and #filetypes == 0 then
    message.error(('There is no action "%s". <Tab> lists them.'):format(action))
  elseif client and is_in(call, filetypes) then
    actions.run(action, options)
  end
end

---@param action string
---@return puzzle-lsp.Command
local function plain_action(action)
  return {
    run = function(call)
      run_action(call, action)
    end,
  }
end

M.solve = plain_action('solve')
M.hint = plain_action('hint')
M.apply_hint = plain_action('apply-hint')
M.find_mistake = plain_action('find-mistake')
M.start_game = plain_action('play')
M.start_over = plain_action('start-over')
M.stop_playing = plain_action('stop-playing')

M.preview = {
  complete = offer(View.SIDES),
  run = function(call)
    local side = call.fargs[1]
    if not (is_in_any_puzzle(call) and accepts(side, View.SIDES)) then
      return
    elseif vim.bo.filetype == 'magicavoxel' then
      magicavoxel.draw(vim.api.nvim_get_current_buf(), side)
    elseif ready() then
      preview.open(side, call.smods)
    end
  end,
}

M.play = {
  complete = offer({ 'on', 'off' }),
  run = function(call)
    local switch = call.fargs[1]
    if accepts(switch, { 'on', 'off' }) then
      mode.set_playing(switch == 'on' or (not switch and not mode.is_playing()))
      message.show(
        mode.is_playing() and 'Play mode: solutions are hidden.'
          or 'Author mode: solutions are shown.'
      )
    end
  end,
}

---@param starter puzzle-lsp.Starter?
---@return string[]
local function choices_of(starter)
  local values = {}
  for _, parameter in ipairs(starter and starter.parameters or {}) do
    for _, choice in ipairs(parameter.choices) do
      table.insert(values, choice.value)
    end
  end
  return values
end

---Reads words such as `12x8 hard symmetry=mirror seed=7`, in any order. The server judges them.
---@param words string[]
---@param is_size boolean Whether any plain word is a size.
---@return puzzle-lsp.RunOptions
local function options_from(words, is_size)
  local options = {}
  for _, word in ipairs(words) do
    if word:match('^seed=%d+$') then
      options.seed = tonumber(word:match('%d+'))
    elseif word:match('^symmetry=') then
      options.symmetry = word:match('=(.*)')
    elseif word:match('^%d') or is_size then
      options.size = word
    else
      options.difficulty = word
    end
  end
  return options
end

---@param id string
---@param asks? boolean Whether it asks when it has no arguments, or takes the defaults.
---@return puzzle-lsp.Command
local function starter_command(id, asks)
  return {
    complete = function()
      return choices_of((catalog.starter(ready(), id)))
    end,
    run = function(call)
      local client = ready()
      local starter, language = catalog.starter(client, id)
      if not client then
        return
      elseif not (starter and language) then
        message.error('The server is older than this plugin. Build it again.')
      elseif vim.bo.filetype == language.name and not is_in(call, { language.name }) then
        return
      elseif asks and #call.fargs == 0 then
        starters.ask(client, starter, language)
      else
        starters.run(client, starter, language, options_from(call.fargs, #starter.parameters == 1))
      end
    end,
  }
end

M.generate = starter_command('generate')
M.new_model = starter_command('new-model')
M.new_room = starter_command('new-room')
M.new_game = starter_command('new-game', true)

M.new = {
  run = function()
    local client, all = ready(), {}
    for _, language in ipairs(catalog.languages(client)) do
      for _, starter in ipairs(language.starters) do
        table.insert(all, { starter = starter, language = language })
      end
    end
    local function title(entry)
      return entry.starter.title
    end
    if client then
      vim.ui.select(all, { prompt = 'New Puzzle', format_item = title }, function(entry)
        if entry then
          starters.ask(client, entry.starter, entry.language)
        end
      end)
    end
  end,
}

M.fill = {
  complete = offer({ 'walkable' }),
  run = function(call)
    if accepts(call.fargs[1], { 'walkable' }) then
      run_action(call, call.fargs[1] and 'fill-walkable' or 'fill')
    end
  end,
}

M.export = {
  complete = function(argument, lead)
    return argument == 1 and catalog.ids(catalog.exporters(ready(), 0))
      or vim.fn.getcompletion(lead, 'file')
  end,
  run = function(call)
    local client = is_in_any_puzzle(call) and ready()
    if not client then
      return
    elseif #call.fargs > 2 then
      return message.error('Give a format and one file. Escape spaces with a backslash.')
    end
    local id, path = call.fargs[1] or 'svg', call.fargs[2]
    if accepts(id, catalog.ids(catalog.exporters(client, 0))) then
      export.run(client, assert(catalog.exporter(client, 0, id)), path, call.bang)
    end
  end,
}

M.reveal = {
  run = function(call)
    export.reveal(call.smods)
  end,
}

M.action = {
  complete = function()
    local language = catalog.language(server.serving(vim.api.nvim_get_current_buf()), 0)
    return language and catalog.action_ids(language) or {}
  end,
  run = function(call)
    if call.fargs[1] then
      run_action(call, call.fargs[1], options_from(vim.list_slice(call.fargs, 2), false))
    elseif is_in(call, text_filetypes()) and ready() then
      vim.lsp.buf.code_action()
    end
  end,
}

M.cancel = {
  run = function()
    if not actions.cancel() then
      message.show('Nothing is running.')
    end
  end,
}

M.restart = {
  run = function()
    message.close()
    server.stop()
    for _, buf in ipairs(vim.tbl_filter(vim.api.nvim_buf_is_loaded, vim.api.nvim_list_bufs())) do
      if vim.bo[buf].filetype == 'magicavoxel' then
        magicavoxel.draw(buf)
      elseif
        vim.list_contains(text_filetypes(), vim.bo[buf].filetype)
        and server.can_attach(buf)
        and not server.ready(buf)
      then
        return
      end
    end
  end,
}

return M
