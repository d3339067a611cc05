-- Defaults, which `vim.lsp.config('puzzle_lsp', …)` overrides.

local actions = require('puzzle-lsp.actions')
local buffer = require('puzzle-lsp.buffer')
local catalog = require('puzzle-lsp.catalog')
local diagnostics = require('puzzle-lsp.diagnostics')
local message = require('puzzle-lsp.message')
local overflow = require('puzzle-lsp.overflow')
local preview = require('puzzle-lsp.preview')
local server = require('puzzle-lsp.server')
local starters = require('puzzle-lsp.starters')

---The severity of each `lsp.MessageType` that is more than information.
local LEVELS = { vim.log.levels.ERROR, vim.log.levels.WARN }

---@type vim.lsp.Config
return {
  cmd = server.spawn,
  root_dir = server.find_root,
  on_init = server.decline_markdown_formatting,
  filetypes = { 'chest', 'ohno', 'vox', 'markdown' },
  root_markers = { '.git' },
  settings = { puzzleLsp = { preview = { overflow = 'client' } } },
  capabilities = {
    workspace = { codeLens = { refreshSupport = true } },
    experimental = { puzzleLspTokens = true, puzzleLspCommands = true },
  },

  -- Known from the first request, so that play mode never flashes a solution.
  before_init = function(params, config)
    params.initializationOptions = config.settings
  end,

  commands = {
    ['puzzleLsp.run'] = function(command, context)
      local client = assert(vim.lsp.get_client_by_id(context.client_id))
      local argument = command.arguments[1] --[[@as table]]
      local starter = catalog.starter(client, argument.action)
      if argument.ask == true and starter then
        starters.ask(client, starter)
      else
        actions.run(argument.action, server.without_nulls(argument))
      end
    end,
    ['puzzleLsp.showPreview'] = function()
      preview.open()
    end,
  },

  handlers = {
    ['textDocument/publishDiagnostics'] = diagnostics.on_publish,
    ['textDocument/inlayHint'] = function(err, hints, context)
      vim.lsp.handlers['textDocument/inlayHint'](err, hints, context)
      overflow.refresh(context)
    end,
    -- Neovim's own handler skips hidden buffers, and keeps the old hints if it redraws before the
    -- new ones come. Either would leave a solution on show in play mode.
    ['workspace/inlayHint/refresh'] = function(_, _, context)
      local client = assert(vim.lsp.get_client_by_id(context.client_id))
      for buf in pairs(client.attached_buffers) do
        buffer.refresh(client, buf)
      end
      return vim.NIL
    end,
    -- The server sends it only along with the one above.
    ['workspace/codeLens/refresh'] = function()
      return vim.NIL
    end,
    -- Neovim's own handler skips an edit to a text that has changed, yet says that it was applied.
    ['workspace/applyEdit'] = function(err, params, context)
      for _, change in ipairs(params.edit.documentChanges or {}) do
        local version = change.textDocument.version
        local buf = vim.uri_to_bufnr(change.textDocument.uri)
        if type(version) == 'number' and vim.lsp.util.buf_versions[buf] > version then
          return { applied = false, failureReason = 'the text has changed' }
        end
      end
      return vim.lsp.handlers['workspace/applyEdit'](err, params, context)
    end,
    ['window/showMessage'] = function(_, params)
      message.show(params.message, LEVELS[params.type])
    end,
  },

  on_exit = function(code, signal)
    -- SIGTERM is how Neovim itself ends a server.
    if code ~= 0 or (signal ~= 0 and signal ~= vim.uv.constants.SIGTERM) then
      vim.schedule(function()
        message.error(
          'The puzzle-lsp server stopped unexpectedly. :PuzzleRestart starts it again, '
            .. 'and :checkhealth puzzle-lsp says where its log is.'
        )
      end)
    end
  end,
}
