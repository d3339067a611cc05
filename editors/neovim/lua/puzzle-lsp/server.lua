---Starts, finds and stops the language server.
local M = {}

local executable = require('puzzle-lsp.executable')
local markdown = require('puzzle-lsp.markdown')
local message = require('puzzle-lsp.message')

M.NAME = 'puzzle_lsp'

local TIMEOUT_MS = 10000

---Includes those that are still starting.
---@param buf? integer
---@return vim.lsp.Client[]
function M.clients(buf)
  return vim.lsp.get_clients({ name = M.NAME, bufnr = buf, _uninitialized = true })
end

---@param buf integer
---@return vim.lsp.Client?
function M.attached(buf)
  return vim.lsp.get_clients({ name = M.NAME, bufnr = buf })[1]
end

---Whether the server can follow this buffer's text. Its edits find a buffer by file name.
---@param buf integer
---@return boolean
function M.can_attach(buf)
  return vim.bo[buf].buftype == ''
    and vim.api.nvim_buf_get_name(buf) ~= ''
    and vim.list_contains(vim.lsp.config[M.NAME].filetypes, vim.bo[buf].filetype)
    and (vim.bo[buf].filetype ~= 'markdown' or markdown.has_puzzle(buf))
end

---Keeps the client from being chosen to format Markdown, in place of what formats the prose.
---@param client vim.lsp.Client
function M.decline_markdown_formatting(client)
  local supports_method = client.supports_method
  ---@diagnostic disable-next-line: duplicate-set-field -- A capability cannot differ by buffer.
  client.supports_method = function(self, method, buf)
    local number = type(buf) == 'number' and buf or 0
    if method == 'textDocument/formatting' and vim.bo[number].filetype == 'markdown' then
      return false
    end
    return supports_method(self, method, buf)
  end
end

---The configuration's `cmd`. It looks for the server each time that one starts.
---@param dispatchers vim.lsp.rpc.Dispatchers
---@return vim.lsp.rpc.PublicClient
function M.spawn(dispatchers)
  local config = vim.lsp.config[M.NAME]
  local options = { cwd = config.cmd_cwd, env = config.cmd_env, detached = config.detached }
  return vim.lsp.rpc.start({ assert(executable.find()), '--stdio' }, dispatchers, options)
end

---@return string? advice What to do, if there is no server to start.
local function missing()
  if vim.lsp.config[M.NAME].cmd == M.spawn then
    return select(2, executable.find())
  end
end

---The configuration's `root_dir`, by which `vim.lsp.enable()` finds the client that runs already.
---@param buf integer
---@param found fun(root: string?)
function M.find_root(buf, found)
  if M.can_attach(buf) and not missing() then
    found(vim.fs.root(buf, vim.lsp.config[M.NAME].root_markers))
  end
end

---Starts the server for a buffer's project, unless it runs already.
---@param buf integer
---@return vim.lsp.Client?
---@return string? advice What to do, when there is no client.
function M.start(buf)
  local advice = missing()
  if advice then
    return nil, advice
  end
  local config = vim.deepcopy(vim.lsp.config[M.NAME]) --[[@as vim.lsp.Config]]
  if type(config.root_dir) ~= 'string' then
    config.root_dir = vim.fs.root(buf, config.root_markers)
  end
  local id = vim.lsp.start(config, { bufnr = buf, attach = M.can_attach(buf), silent = true })
  if not id then
    return nil, 'The puzzle-lsp server did not start. See :checkhealth puzzle-lsp.'
  end
  return vim.lsp.get_client_by_id(id)
end

---@param client vim.lsp.Client
---@return boolean
local function await_start(client)
  vim.wait(TIMEOUT_MS, function()
    return client.initialized or client:is_stopped()
  end, 5)
  return client.initialized and not client:is_stopped() or false
end

---The buffer's client, waiting for one that is just starting. It starts none, and says nothing.
---@param buf integer
---@return vim.lsp.Client?
function M.serving(buf)
  local client = M.clients(buf)[1]
  return client and await_start(client) and client or nil
end

---A client that can take requests, or nil after telling the user why not.
---@param buf integer
---@return vim.lsp.Client?
function M.ready(buf)
  local client, advice = M.attached(buf), nil
  if not client then
    client, advice = M.start(buf)
  end
  if client and await_start(client) then
    return client
  end
  message.error(advice or 'The puzzle-lsp server does not answer. See :checkhealth puzzle-lsp.')
end

function M.stop()
  for _, client in ipairs(M.clients()) do
    client:stop(true)
  end
  vim.wait(TIMEOUT_MS, function()
    return #M.clients() == 0
  end, 5)
end

---Turns JSON's nulls, which Lua takes for true, into nil.
---@param value any Changed in place.
---@return any
function M.without_nulls(value)
  if type(value) == 'table' then
    for key, inner in pairs(value) do
      value[key] = M.without_nulls(inner)
    end
  elseif value == vim.NIL then
    return nil
  end
  return value
end

---Sends a request, which may be one of the server's own that Neovim's types do not list.
---@param client vim.lsp.Client
---@param method string
---@param params table
---@param handler lsp.Handler
---@param buf integer
function M.request(client, method, params, handler, buf)
  ---@cast method any
  client:request(method, params, function(err, answer, context)
    handler(err, M.without_nulls(answer), context)
  end, buf)
end

---@param client vim.lsp.Client
---@param method string
---@param params table
---@param buf integer
---@return any answer
---@return string? failure
function M.request_sync(client, method, params, buf)
  ---@cast method any
  local response = client:request_sync(method, params, TIMEOUT_MS, buf)
  if not response then
    return nil, 'The puzzle-lsp server does not answer.'
  end
  return M.without_nulls(response.result), response.err and response.err.message
end

return M
