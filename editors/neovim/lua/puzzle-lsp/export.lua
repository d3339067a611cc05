---Writes the puzzle under the cursor in another format, and shows where it went.
local M = {}

local actions = require('puzzle-lsp.actions')
local magicavoxel = require('puzzle-lsp.magicavoxel')
local message = require('puzzle-lsp.message')
local server = require('puzzle-lsp.server')

---The file that was written last.
---@type string?
local latest

---@param client vim.lsp.Client
---@param exporter puzzle-lsp.Exporter
---@param path? string A file, or a folder to put it in. By default, the puzzle's own folder.
---@param force? boolean Whether it may overwrite.
function M.run(client, exporter, path, force)
  local target = path and vim.fn.fnamemodify(path, ':p')
  local argument = { format = exporter.format, solution = exporter.solution }
  if not target or vim.fn.isdirectory(target) == 1 then
    local position = vim.lsp.util.make_position_params(0, client.offset_encoding)
    local params = vim.tbl_extend('error', position, argument)
    local name, failure = server.request_sync(client, 'puzzleLsp/exportName', params, 0)
    if not name then
      return message.error(assert(failure))
    end
    target = vim.fs.joinpath(target or vim.fn.expand('%:p:h'), name)
  end
  argument.scene = magicavoxel.shows_scene(vim.api.nvim_get_current_buf())
  argument.target, argument.force, argument.quiet = vim.uri_from_fname(target), force, true
  actions.execute('puzzleLsp.export', argument, function(answer)
    latest = target
    local how = exporter.howToLoad:gsub('{(name)}', { name = vim.fn.fnamemodify(target, ':t:r') })
    message.show(('%s\n%s\n:PuzzleReveal shows it in its folder.'):format(answer.message, how))
  end)
end

---Opens the latest export's folder in a split, with the cursor on the file.
---@param mods vim.api.keyset.cmd.mods
function M.reveal(mods)
  if not latest then
    return message.error('Nothing has been exported yet. :PuzzleExport does that.')
  elseif not vim.uv.fs_stat(latest) then
    return message.error(('%s is no longer there.'):format(latest))
  end
  message.close()
  vim.cmd.split({ vim.fs.dirname(latest), mods = mods, magic = { file = false, bar = false } })
  vim.fn.search([[\V\C\(\^\|\s\)\zs]] .. vim.fn.escape(vim.fs.basename(latest), [[\]]), 'cw')
end

return M
