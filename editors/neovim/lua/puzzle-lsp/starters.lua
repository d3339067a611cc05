---Starts a new puzzle, and asks what kind.
local M = {}

local actions = require('puzzle-lsp.actions')
local catalog = require('puzzle-lsp.catalog')
local message = require('puzzle-lsp.message')
local server = require('puzzle-lsp.server')
local text = require('puzzle-lsp.text')

---@type puzzle-lsp.Choice
local OTHER = { value = '', label = 'Other…' }

---@param parameter puzzle-lsp.Parameter
---@param answered fun(value: string) Not called if the user backs out.
local function ask(parameter, answered)
  local choices = vim.list_extend({}, parameter.choices)
  if parameter.advice then
    table.insert(choices, OTHER)
  end
  -- Without it, a second list would stack under the first.
  vim.cmd.redraw()
  vim.ui.select(choices, {
    prompt = parameter.title,
    format_item = function(choice)
      return choice.label .. (choice.description and ' (' .. choice.description .. ')' or '')
    end,
  }, function(choice)
    if choice == OTHER then
      vim.cmd.redraw()
      vim.ui.input({ prompt = parameter.advice .. ' ' }, function(value)
        if value and value ~= '' then
          answered(vim.trim(value))
        end
      end)
    elseif choice then
      answered(choice.value)
    end
  end)
end

---Opens a file that is not there yet, such as `game.ohno` or `game-2.ohno`.
---@param starter puzzle-lsp.Starter
local function edit_new_file(starter)
  local language = starter.language
  local stem = starter.id:match('^new%-(.+)') or language.noun
  local name, number = ('%s.%s'):format(stem, language.name), 1
  while vim.uv.fs_stat(name) or vim.fn.bufexists(name) == 1 do
    number = number + 1
    name = ('%s-%d.%s'):format(stem, number, language.name)
  end
  vim.cmd.edit({ name, mods = { hide = true, silent = true } })
end

---@param client vim.lsp.Client
---@param starter puzzle-lsp.Starter
---@param options table<string, any>
---@return boolean
local function accepts(client, starter, options)
  local which = { language = starter.language.name, action = starter.id }
  local params = vim.tbl_extend('error', which, options)
  local problem = server.request_sync(client, 'puzzleLsp/checkOptions', params, 0)
  if problem then
    message.error(problem)
  end
  return not problem
end

---Writes the puzzle in this buffer, or in a new one if this is of another kind or has no name.
---@param client vim.lsp.Client
---@param starter puzzle-lsp.Starter
---@param options table<string, any>
function M.run(client, starter, options)
  if not accepts(client, starter, options) then
    return
  end
  if catalog.language(client, 0) ~= starter.language or not server.can_attach(0) then
    edit_new_file(starter)
  end
  actions.run(starter.id, options)
end

---Asks for each parameter, then writes the puzzle.
---@param client vim.lsp.Client
---@param starter puzzle-lsp.Starter
function M.ask(client, starter)
  local options = {}
  local function ask_from(number)
    local parameter = starter.parameters[number]
    if not parameter then
      vim.cmd.redraw()
      return M.run(client, starter, options)
    end
    ask(parameter, function(value)
      options[parameter.name] = value
      if parameter.name ~= 'size' or accepts(client, starter, options) then
        ask_from(number + 1)
      end
    end)
  end
  ask_from(1)
end

---Asks which puzzle to start. In an empty file, it is one of that file's kind.
---@param client vim.lsp.Client
function M.choose(client)
  local own = text.is_blank(0) and catalog.language(client, 0)
  local starters = catalog.starters(own and { own } or catalog.languages(client))
  local function title(starter)
    return own and starter.title or ('%s (.%s)'):format(starter.title, starter.language.name)
  end
  vim.ui.select(starters, { prompt = 'New Puzzle', format_item = title }, function(starter)
    if starter then
      M.ask(client, starter)
    end
  end)
end

return M
