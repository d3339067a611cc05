---What each puzzle offers, as the server declares it.
local M = {}

local markdown = require('puzzle-lsp.markdown')
local server = require('puzzle-lsp.server')

---@class puzzle-lsp.Choice
---@field value string
---@field label string
---@field description? string

---@class puzzle-lsp.Parameter
---@field name string
---@field title string
---@field advice? string With it, any value may be typed.
---@field choices puzzle-lsp.Choice[]

---@class puzzle-lsp.Starter
---@field id string
---@field title string
---@field parameters puzzle-lsp.Parameter[]
---@field language puzzle-lsp.Language Added by `starters`.

---@class puzzle-lsp.Exporter
---@field id string
---@field format string
---@field solution boolean
---@field howToLoad string `{name}` stands for the file's name, less its extension.
---@field fromText boolean
---@field fromBinary boolean

---@class puzzle-lsp.Language
---@field name string
---@field noun string
---@field actions { id: string, title: string, group: string }[]
---@field starters puzzle-lsp.Starter[]
---@field exporters puzzle-lsp.Exporter[]
---@field palette { value: string, name: string }[] In cycling order, the eraser first.
---@field takesNumbers? boolean

---@param client vim.lsp.Client?
---@return puzzle-lsp.Language[]
function M.languages(client)
  local capabilities = client and client.server_capabilities or {}
  return server.without_nulls(vim.tbl_get(capabilities, 'experimental', 'puzzleLsp', 'languages'))
    or {}
end

---@param client vim.lsp.Client?
---@param buf integer In Markdown it must be the current one, and the cursor's fence decides.
---@return puzzle-lsp.Language?
function M.language(client, buf)
  ---@type string?
  local name = vim.bo[buf].filetype
  if name == 'magicavoxel' then
    name = 'vox'
  elseif name == 'markdown' then
    name = markdown.language_at_cursor()
  end
  for _, language in ipairs(M.languages(client)) do
    if language.name == name then
      return language
    end
  end
end

---@param language puzzle-lsp.Language
---@param name string That of an entry of the palette, in lower case, or `erase`.
---@return string?
function M.symbol(language, name)
  for number, entry in ipairs(language.palette) do
    if entry.name:lower() == name or (name == 'erase' and number == 1) then
      return entry.value
    end
  end
end

---@param entries { id: string }[]
---@return string[]
function M.ids(entries)
  return vim.tbl_map(function(entry)
    return entry.id
  end, entries)
end

---@generic T
---@param entries T[]
---@param id string
---@return T
function M.find(entries, id)
  return vim.iter(entries):find(function(entry)
    return entry.id == id
  end)
end

---@param parameter puzzle-lsp.Parameter
---@return string[]
function M.values(parameter)
  return vim.tbl_map(function(choice)
    return choice.value
  end, parameter.choices)
end

---@param languages puzzle-lsp.Language[]
---@return puzzle-lsp.Starter[]
function M.starters(languages)
  local starters = {}
  for _, language in ipairs(languages) do
    for _, starter in ipairs(language.starters) do
      table.insert(starters, vim.tbl_extend('error', starter, { language = language }))
    end
  end
  return starters
end

---Several puzzles may have a starter of one name, and then that under the cursor comes first.
---@param client vim.lsp.Client?
---@param id string
---@return puzzle-lsp.Starter?
function M.starter(client, id)
  return M.find(M.starters(vim.list_extend({ M.language(client, 0) }, M.languages(client))), id)
end

---@param client vim.lsp.Client?
---@return puzzle-lsp.Exporter[] exporters Those for the puzzle under the cursor.
function M.exporters(client)
  local language = M.language(client, 0)
  local source = vim.bo.filetype == 'magicavoxel' and 'fromBinary' or 'fromText'
  return vim.tbl_filter(function(exporter)
    return exporter[source]
  end, language and language.exporters or {})
end

return M
