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

---@type table<string, fun(call: puzzle-lsp.Call)>
local M = {}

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

---@param call puzzle-lsp.Call
---@return boolean
local function is_in_text_puzzle(call)
  local filetypes = vim.tbl_filter(function(filetype)
    return filetype ~= 'markdown'
  end, vim.lsp.config[server.NAME].filetypes)
  return is_in(call, filetypes)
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

---The parameter that a plain word is for. One that fits none goes where the server can correct it.
---@param word string
---@param parameters puzzle-lsp.Parameter[]
---@return string
local function parameter_for(word, parameters)
  if word:match('^%d') then
    return 'size'
  end
  for _, parameter in ipairs(parameters) do
    if vim.list_contains(catalog.values(parameter), word) then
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

---Runs a starter, or an action where the server has one of that name for this kind of file.
---@param call puzzle-lsp.Call
---@param id string
---@param words string[] Its options.
local function run_action(call, id, words)
  local client = server.ready(0)
  if not client then
    return
  end
  local starter = catalog.starter(client, id)
  if starter then
    return starters.run(client, starter, options_from(words, starter.parameters))
  end
  local filetypes = {}
  for _, language in ipairs(catalog.languages(client)) do
    if vim.list_contains(catalog.ids(language.actions), id) then
      table.insert(filetypes, language.name)
    end
  end
  if #filetypes == 0 then
    message.error(('There is no action "%s". <Tab> lists them.'):format(id))
  elseif is_in(call, filetypes) then
    actions.run(id, options_from(words, {}))
  end
end

---@param id string
---@return fun(call: puzzle-lsp.Call)
local function action(id)
  return function(call)
    run_action(call, id, call.fargs)
  end
end

M.PuzzleSolve = action('solve')
M.PuzzleHint = action('hint')
M.PuzzleApplyHint = action('apply-hint')
M.PuzzleFindMistake = action('find-mistake')
M.PuzzleStartGame = action('play')
M.PuzzleStartOver = action('start-over')
M.PuzzleStopPlaying = action('stop-playing')
M.PuzzleGenerate = action('generate')
M.PuzzleNewModel = action('new-model')
M.PuzzleNewRoom = action('new-room')

function M.PuzzleAction(call)
  if call.fargs[1] then
    return run_action(call, call.fargs[1], vim.list_slice(call.fargs, 2))
  end
  local client = is_in_text_puzzle(call) and server.ready(0)
  if client then
    actions.choose(client)
  end
end

function M.PuzzleFill(call)
  if accepts(call.fargs[1], { 'walkable' }) then
    run_action(call, call.fargs[1] and 'fill-walkable' or 'fill', {})
  end
end

function M.PuzzleNewGame(call)
  local client = server.ready(0)
  local starter = catalog.starter(client, 'new-game')
  if client and starter and #call.fargs == 0 then
    starters.ask(client, starter)
  elseif client then
    run_action(call, 'new-game', call.fargs)
  end
end

function M.PuzzleNew()
  local client = server.ready(0)
  if client then
    starters.choose(client)
  end
end

function M.PuzzlePreview(call)
  local side = call.fargs[1]
  if not accepts(side, View.SIDES) then
    return
  elseif vim.bo.filetype == 'magicavoxel' then
    magicavoxel.draw(vim.api.nvim_get_current_buf(), side)
  elseif is_in_text_puzzle(call) and server.ready(0) then
    preview.open(side, call.smods)
  end
end

function M.PuzzlePlay(call)
  local switch = call.fargs[1]
  if accepts(switch, { 'on', 'off' }) then
    local playing = switch == 'on' or (not switch and not mode.is_playing())
    mode.set_playing(playing)
    message.show(
      playing and 'Play mode: solutions are hidden.' or 'Author mode: solutions are shown.'
    )
  end
end

function M.PuzzleExport(call)
  local client = (vim.bo.filetype == 'magicavoxel' or is_in_text_puzzle(call)) and server.ready(0)
  if not client then
    return
  elseif #call.fargs > 2 then
    return message.error('Give a format and one file. Escape spaces with a backslash.')
  end
  local id, exporters = call.fargs[1] or 'svg', catalog.exporters(client)
  if accepts(id, catalog.ids(exporters)) then
    export.run(client, catalog.find(exporters, id), call.fargs[2], call.bang)
  end
end

function M.PuzzleReveal(call)
  export.reveal(call.smods)
end

function M.PuzzleCancel()
  if not actions.cancel() then
    message.show('Nothing is running.')
  end
end

function M.PuzzleRestart()
  message.close()
  server.stop()
  for _, buf in ipairs(vim.tbl_filter(vim.api.nvim_buf_is_loaded, vim.api.nvim_list_bufs())) do
    if vim.bo[buf].filetype == 'magicavoxel' then
      magicavoxel.draw(buf)
    elseif server.can_attach(buf) and not server.ready(buf) then
      return
    end
  end
end

return M
