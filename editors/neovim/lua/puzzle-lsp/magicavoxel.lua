---Shows a binary MagicaVoxel model as a drawing, which can never be written over the file.
local M = {}

local View = require('puzzle-lsp.view')
local highlights = require('puzzle-lsp.highlights')
local message = require('puzzle-lsp.message')
local server = require('puzzle-lsp.server')

---@type table<integer, puzzle-lsp.View>
local views = {}

---With 'buftype' at `acwrite`, Neovim itself writes nothing: not with `!`, a range or `>>`.
---@param buf integer
local function forbid_writing(buf)
  local group = vim.api.nvim_create_augroup('puzzle-lsp.magicavoxel.' .. buf, {})
  vim.bo[buf].buftype = 'acwrite'
  vim.api.nvim_create_autocmd({ 'BufWriteCmd', 'FileWriteCmd', 'FileAppendCmd' }, {
    group = group,
    buffer = buf,
    callback = function()
      message.error('This is a drawing of a binary model. :PuzzleExport vox writes it as text.')
    end,
  })
  vim.api.nvim_create_autocmd('BufReadPre', {
    group = group,
    buffer = buf,
    desc = 'Give the buffer back when its file, which may be text by now, replaces the drawing',
    callback = function()
      vim.api.nvim_del_augroup_by_id(group)
      views[buf]:release()
      views[buf] = nil
      vim.cmd('setlocal buftype= modifiable undolevels< winbar<')
      vim.cmd('mapclear <buffer>')
    end,
  })
end

---@param view puzzle-lsp.View
---@param step integer
local function step_through_models(view, step)
  if view.preview and view.subject then
    view.subject.index = (view.preview.index + step) % view.preview.count
    view:refresh()
  end
end

---@param buf integer
---@return boolean
function M.shows_scene(buf)
  local preview = views[buf] and views[buf].preview
  return preview ~= nil and preview.whole
end

---Draws the model afresh from its file.
---@param buf integer
---@param side? string
function M.draw(buf, side)
  local view = views[buf]
  view.side = side or view.side
  local client = server.ready(buf)
  if client then
    view:show({ client = client, buf = buf, index = view.preview and view.preview.index or 0 })
  end
end

---@param buf integer The current buffer, which holds the file's bytes.
function M.show(buf)
  highlights.set_up()
  forbid_writing(buf)
  local view = View.new(buf)
  views[buf] = view
  view:say('A binary MagicaVoxel model.')
  for key, step in pairs({ [']]'] = 1, ['[['] = -1 }) do
    vim.keymap.set('n', key, function()
      step_through_models(view, step)
    end, { buffer = buf, desc = 'Show the next part or frame' })
  end

  vim.schedule(function()
    if views[buf] and vim.api.nvim_buf_is_loaded(buf) then
      M.draw(buf)
    end
  end)
end

return M
