---What <Tab> offers after each `:Puzzle…` command that takes arguments.
---@type table<string, fun(lead: string, line: string): string[]>
local M = {}

local View = require('puzzle-lsp.view')
local catalog = require('puzzle-lsp.catalog')
local server = require('puzzle-lsp.server')

---@param words string[]
---@return fun(): string[]
local function one_of(words)
  return function()
    return words
  end
end

---@param id string A starter's.
---@return fun(): string[]
local function choices_of(id)
  return function()
    local starter, values = catalog.starter(server.ready(0), id), {}
    for _, parameter in ipairs(starter and starter.parameters or {}) do
      vim.list_extend(values, catalog.values(parameter))
    end
    return values
  end
end

M.PuzzlePreview = one_of(View.SIDES)
M.PuzzlePlay = one_of({ 'on', 'off' })
M.PuzzleFill = one_of({ 'walkable' })
M.PuzzleGenerate = choices_of('generate')
M.PuzzleNewModel = choices_of('new-model')
M.PuzzleNewRoom = choices_of('new-room')
M.PuzzleNewGame = choices_of('new-game')

function M.PuzzleExport(lead, line)
  if line:find('Puzzle%S*%s+%S*$') then
    return catalog.ids(catalog.exporters(server.ready(0)))
  end
  return vim.fn.getcompletion(lead, 'file')
end

function M.PuzzleAction()
  local language = catalog.language(server.serving(0), 0)
  return language and vim.list_extend(catalog.ids(language.actions), catalog.ids(language.starters))
    or {}
end

return M
