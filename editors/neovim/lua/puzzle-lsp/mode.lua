---Play mode, in which the server gives no solution away.
local M = {}

local server = require('puzzle-lsp.server')

---@return boolean
function M.is_playing()
  return vim.tbl_get(vim.lsp.config[server.NAME], 'settings', 'puzzleLsp', 'mode') == 'play'
end

---Applies to the servers that run, and to those that start later.
---@param playing boolean
function M.set_playing(playing)
  local change = { puzzleLsp = { mode = playing and 'play' or 'author' } }
  vim.lsp.config(server.NAME, { settings = change })
  for _, client in ipairs(server.clients()) do
    client.settings = vim.tbl_deep_extend('force', client.settings, change)
    -- Neovim sends them itself once a server has started.
    if client.initialized then
      client:notify('workspace/didChangeConfiguration', { settings = client.settings })
    end
  end
end

return M
