---Turns a buffer into a puzzle editor.
local M = {}

local catalog = require('puzzle-lsp.catalog')
local game = require('puzzle-lsp.game')
local highlights = require('puzzle-lsp.highlights')
local hint = require('puzzle-lsp.hint')
local keys = require('puzzle-lsp.keys')
local lens = require('puzzle-lsp.lens')
local mappings = require('puzzle-lsp.mappings')
local message = require('puzzle-lsp.message')
local overflow = require('puzzle-lsp.overflow')
local preview = require('puzzle-lsp.preview')
local server = require('puzzle-lsp.server')
local typing = require('puzzle-lsp.typing')

---Advice is given once, not with each file that opens.
---@type table<string, true>
local advised = {}

---@param buf integer
---@return string
local function group_name(buf)
  return 'puzzle-lsp.buffer.' .. buf
end

---@param buf integer
local function attach(buf)
  if not server.can_attach(buf) then
    return
  end
  local _, advice = server.start(buf)
  if advice and not advised[advice] then
    advised[advice] = true
    message.error(advice)
  end
end

---Lights up what a clue sees, or the partner of a chest.
---@param client vim.lsp.Client
---@param buf integer The current buffer.
local function light_up_related_cells(client, buf)
  local params = vim.lsp.util.make_position_params(0, client.offset_encoding)
  client:request('textDocument/documentHighlight', params, function(_, cells)
    -- A hint has lit up cells of its own.
    if vim.api.nvim_buf_is_loaded(buf) and not hint.shown(buf) then
      vim.lsp.util.buf_clear_references(buf)
      vim.lsp.util.buf_highlight_references(buf, cells or {}, client.offset_encoding)
    end
  end, buf)
end

---Asks again for a buffer's inlay hints, if they are on, and for its status and the preview.
---@param client vim.lsp.Client
---@param buf integer
function M.refresh(client, buf)
  vim.lsp.inlay_hint.enable(vim.lsp.inlay_hint.is_enabled({ bufnr = buf }), { bufnr = buf })
  lens.refresh(client, buf)
  preview.refresh()
end

---@param client vim.lsp.Client
---@param buf integer
local function show_server_features(client, buf)
  local group = vim.api.nvim_create_augroup(group_name(buf) .. '.attached', {})
  local function on(events, callback)
    vim.api.nvim_create_autocmd(events, { group = group, buffer = buf, callback = callback })
  end
  if vim.fn.has('nvim-0.12') == 1 then
    vim.lsp.codelens.enable(false, { client_id = client.id })
  end
  M.refresh(client, buf)
  game.refresh(client, buf)
  on({ 'TextChanged', 'TextChangedI', 'BufEnter' }, function()
    lens.refresh(client, buf)
    game.refresh(client, buf)
  end)
  on({ 'CursorMoved', 'BufWinEnter' }, function()
    lens.reveal_topmost(buf)
  end)
  on('SafeState', function()
    overflow.follow_inlay_hints(buf)
  end)

  -- Neovim asks for new hints in whichever buffer is current when an edit goes out.
  vim.api.nvim_create_autocmd('LspNotify', {
    group = group,
    desc = 'Follow an edit that goes out while another buffer is current',
    callback = function(event)
      local is_missed = event.buf ~= buf
        and client.attached_buffers[buf]
        and vim.tbl_get(event.data, 'params', 'textDocument', 'uri') == vim.uri_from_bufnr(buf)
      if is_missed then
        M.refresh(client, buf)
      end
    end,
  })
  -- Beside prose the keys stay as they are, and another server may be lighting up words.
  local language = vim.bo[buf].filetype ~= 'markdown' and catalog.language(client, buf)
  if language then
    keys.fit(buf, language)
    on('CursorMoved', function()
      light_up_related_cells(client, buf)
    end)
    on({ 'InsertEnter', 'BufLeave' }, vim.lsp.buf.clear_references)
  end
end

---@param buf integer
local function hide_server_features(buf)
  vim.api.nvim_create_augroup(group_name(buf) .. '.attached', { clear = true })
  for name, namespace in pairs(vim.api.nvim_get_namespaces()) do
    if vim.startswith(name, 'puzzle-lsp.') then
      vim.api.nvim_buf_clear_namespace(buf, namespace, 0, -1)
    end
  end
  if hint.shown(buf) then
    hint.clear()
  end
  vim.lsp.util.buf_clear_references(buf)
end

---Neovim reads a file whose lines end in CR as one line, where the server counts many.
---@param buf integer
---@return boolean
local function has_unsplit_lines(buf)
  return vim.bo[buf].fileformat ~= 'mac'
    and not vim.bo[buf].modified
    and server.can_attach(buf)
    and vim.api.nvim_buf_line_count(buf) == 1
    and vim.api.nvim_buf_get_lines(buf, 0, 1, true)[1]:find('\r') ~= nil
end

---Attaches the server, and shows what it says for as long as it stays. That is all that
---Markdown gets, since the options and keys of its prose are the user's to set up.
---@param buf integer The current buffer.
---@return integer group The autocommands that `tear_down` clears.
function M.connect(buf)
  highlights.set_up()
  vim.opt_local.winhighlight:append(highlights.WINDOW_OVERRIDES)
  local undo = "setlocal winhighlight< | call v:lua.require'puzzle-lsp.buffer'.tear_down(%d)"
  -- First, since what Neovim's own ftplugins leave there may end in a command that takes no bar.
  vim.b[buf].undo_ftplugin = undo:format(buf) .. ' | ' .. (vim.b[buf].undo_ftplugin or '')

  -- On before the server attaches, so that the user's LspAttach has the last word.
  vim.lsp.inlay_hint.enable(true, { bufnr = buf })
  local group = vim.api.nvim_create_augroup(group_name(buf), {})
  vim.api.nvim_create_autocmd({ 'LspAttach', 'LspDetach' }, {
    group = group,
    buffer = buf,
    callback = function(event)
      local client = vim.lsp.get_client_by_id(event.data.client_id)
      if not client or client.name ~= server.NAME then
        return
      elseif event.event == 'LspAttach' then
        show_server_features(client, buf)
      else
        hide_server_features(buf)
        -- Neovim has just turned them off, and a restarted server needs them. One that still runs
        -- would answer for the old text, after `:edit` has read the new.
        vim.lsp.inlay_hint.enable(client:is_stopped(), { bufnr = buf })
      end
    end,
  })
  vim.api.nvim_create_autocmd({ 'BufFilePost', 'BufWritePost' }, {
    group = group,
    buffer = buf,
    desc = 'Attach a buffer that has just got its name',
    callback = function()
      attach(buf)
    end,
  })
  attach(buf)
  return group
end

---@param buf integer The current buffer.
function M.set_up(buf)
  if has_unsplit_lines(buf) then
    -- Reading it again sets the file type again.
    return vim.schedule(function()
      if vim.api.nvim_buf_is_loaded(buf) and has_unsplit_lines(buf) then
        vim.api.nvim_buf_call(buf, function()
          vim.cmd('silent edit ++fileformat=mac')
        end)
      end
    end)
  end
  -- Neovim will write a final line break. Unless the server sees it, formatting adds another.
  if vim.bo[buf].fixendofline and not vim.bo[buf].binary then
    vim.bo[buf].endofline = true
  end
  vim.bo[buf].commentstring = '// %s'
  vim.bo[buf].comments = '://'
  -- Wrapping, on the screen or in the text, ruins a grid; tabs break the previews' column.
  vim.opt_local.wrap = false
  vim.opt_local.formatoptions:remove('t')
  vim.bo[buf].expandtab = true
  -- A sign column that comes and goes would make the grid jump.
  if
    vim.startswith(vim.wo.signcolumn, 'auto')
    or (vim.wo.signcolumn == 'number' and not vim.wo.number and not vim.wo.relativenumber)
  then
    vim.opt_local.signcolumn = 'yes'
  end
  keys.set_up(buf)
  vim.b[buf].undo_ftplugin =
    'setlocal commentstring< comments< wrap< formatoptions< expandtab< signcolumn<'
  typing.follow(buf, M.connect(buf))
end

---Undoes `set_up`, when the file type changes.
---@param buf integer
function M.tear_down(buf)
  vim.api.nvim_create_augroup(group_name(buf), { clear = true })
  local client = server.attached(buf)
  if client then
    vim.lsp.buf_detach_client(buf, client.id)
  end
  hide_server_features(buf)
  mappings.remove(buf)
end

return M
