---What each `:Puzzle…` command does with its arguments.

local View = require('puzzle-lsp.view')
local actions = require('puzzle-lsp.actions')
local catalog = require('puzzle-lsp.catalog')
local export = require('puzzle-lsp.export')
local magicavoxel = require('puzzle-lsp.magicavoxel')
local markdown = require('puzzle-lsp.markdown')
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

---Whether the cursor is in a named file or a fence of one of these types. If not, it says so.
---@param call puzzle-lsp.Call
---@param filetypes string[]
---@return boolean
local function is_in(call, filetypes)
  local is_markdown = vim.bo.filetype == 'markdown'
  local here = is_markdown and markdown.language_at_cursor() or vim.bo.filetype
  if not vim.list_contains(filetypes, here) then
    local mark, place = '.', 'text file'
    if is_markdown then
      mark, place = '```', 'block'
    end
    local kinds = (mark .. table.concat(filetypes, ', ' .. mark)):gsub(', ([^,]*)$', ' or %1')
    message.error((':%s works in a %s %s.'):format(call.name, kinds, place))
    return false
  elseif vim.api.nvim_buf_get_name(0) == '' then
    message.error(('Name this buffer first, as in :file new.%s'):format(vim.bo.filetype))
    return false
  end
  return true
end

---@return string[]
local function text_filetypes()
  return vim.tbl_filter(function(filetype)
    return filetype ~= 'markdown'
  end, vim.lsp.config[server.NAME].filetypes)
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

---@param parameters puzzle-lsp.Parameter[]
---@return string[]
local function choices_of(parameters)
  local values = {}
  for _, parameter in ipairs(parameters) do
    for _, choice in ipairs(parameter.choices) do
      table.insert(values, choice.value)
    end
  end
  return values
end

---The parameter that a plain word is for. One that fits none goes where the server can correct it.
---@param word string
---@param parameters puzzle-lsp.Parameter[]
---@return string
local function parameter_for(word, parameters)
  if word:match('^%d') then
    return 'size'
  end
  for _, parameter in ipairs(parameters) do
    if vim.list_contains(choices_of({ parameter }), word) then
      return parameter.name
    end
  end
  local likeliest = parameters[2] or parameters[1]
  return likeliest and likeliest.name or 'difficulty'
end

---Reads words such as `12x8 hard symmetry=mirror seed=7`, in any order. The server judges them.
---@param words string[]
---@param parameters puzzle-lsp.Parameter[]
---@return puzzle-lsp.RunOptions
local function options_from(words, parameters)
  local options = {}
  for _, word in ipairs(words) do
    local name, value = word:match('^(%l+)=(.*)')
    if name == 'seed' and value:match('^%d+$') then
      options.seed = tonumber(value)
    elseif name == 'symmetry' then
      options.symmetry = value
    else
      options[parameter_for(word, parameters)] = word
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
      local starter = catalog.starter(ready(), id)
      return choices_of(starter and starter.parameters or {})
    end,
    run = function(call)
      local client = ready()
      local starter, language = catalog.starter(client, id)
      if not client then
        return
      elseif not (starter and language) then
        message.error('The server is older than this plugin. Update it.')
      elseif vim.bo.filetype == language.name and not is_in(call, { language.name }) then
        return
      elseif asks and #call.fargs == 0 then
        starters.ask(client, starter, language)
      else
        starters.run(client, starter, language, options_from(call.fargs, starter.parameters))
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
    local client = ready()
    if client then
      starters.choose(client)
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
    local client, id = ready(), call.fargs[1]
    if client and id then
      local starter, words = catalog.starter(client, id), vim.list_slice(call.fargs, 2)
      run_action(call, id, options_from(words, starter and starter.parameters or {}))
    elseif client and is_in(call, text_filetypes()) then
      actions.choose(client)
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
        vim.list_contains(vim.lsp.config[server.NAME].filetypes, vim.bo[buf].filetype)
        and server.can_attach(buf)
        and not server.ready(buf)
      then
        return
      end
    end
  end,
}

return M
