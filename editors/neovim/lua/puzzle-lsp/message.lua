---Tells the user something, without a hit-enter prompt however long it is.
---
---What does not fit the command line opens in a split. A float would cover the board that a hint
---speaks of.
local M = {}

local mappings = require('puzzle-lsp.mappings')
local printable = require('puzzle-lsp.text').printable

local COLORS = {
  [vim.log.levels.ERROR] = 'DiagnosticError',
  [vim.log.levels.WARN] = 'DiagnosticWarn',
}

local namespace = vim.api.nvim_create_namespace('puzzle-lsp.message')
local group = vim.api.nvim_create_augroup('puzzle-lsp.message', {})

---The buffer of the split.
---@type integer?
local shown

function M.close()
  vim.on_key(nil, namespace)
  vim.api.nvim_clear_autocmds({ group = group })
  if shown and vim.api.nvim_buf_is_valid(shown) then
    vim.api.nvim_buf_delete(shown, { force = true })
  end
  shown = nil
end

---The split outlasts cursor movement, since a hint is checked by walking around the board.
local function close_when_read()
  local split, buf, tick = shown, vim.api.nvim_get_current_buf(), vim.b.changedtick
  local close_soon = vim.schedule_wrap(function()
    if shown == split and vim.fn.getcmdwintype() == '' then
      M.close()
    end
  end)
  vim.api.nvim_create_autocmd({ 'TextChanged', 'TextChangedI', 'BufWinLeave' }, {
    group = group,
    buffer = buf,
    callback = function(event)
      -- TextChanged comes late, so it may be about the edit that this message explains.
      if event.event == 'BufWinLeave' or vim.b[buf].changedtick ~= tick then
        close_soon()
      end
    end,
  })
  vim.api.nvim_create_autocmd('QuitPre', { group = group, buffer = buf, callback = M.close })
  mappings.on_escape(namespace, close_soon)
end

---@param text string
---@param level integer
local function open_split(text, level)
  local sentences = vim.split((text:gsub('%. (%u)', '.\n%1')), '\n')
  shown = vim.api.nvim_create_buf(false, true)
  vim.api.nvim_buf_set_name(shown, 'puzzle-lsp://message (Esc closes)')
  vim.api.nvim_buf_set_lines(shown, 0, -1, false, sentences)
  vim.bo[shown].bufhidden = 'wipe'
  vim.bo[shown].modifiable = false

  local win = vim.api.nvim_open_win(
    shown,
    false,
    { split = 'below', win = -1, height = 1, style = 'minimal' }
  )
  local options = vim.wo[win][0]
  options.wrap, options.linebreak, options.winfixheight = true, true, true
  options.showbreak, options.winbar = '  ', ''
  options.winhighlight = COLORS[level] and 'Normal:' .. COLORS[level] or ''
  local height = vim.api.nvim_win_text_height(win, {}).all
  vim.api.nvim_win_set_height(win, math.min(height, math.floor(vim.o.lines * 0.4)))
  close_when_read()
end

---@param text string
---@param level? integer One of `vim.log.levels`, by default INFO.
function M.show(text, level)
  level = level or vim.log.levels.INFO
  text = text:gsub('[^\n]+', printable)
  -- Scheduled, since an error inside an autocommand would abort the `:edit` that ran it.
  vim.schedule(function()
    if #vim.api.nvim_list_uis() == 0 or vim.fn.getcmdwintype() ~= '' then
      return vim.notify(text, level)
    end
    M.close()
    -- Without a redraw, a second message would stack under the first and prompt.
    vim.cmd.redraw()
    if not text:find('\n') and vim.fn.strdisplaywidth(text) <= vim.v.echospace then
      vim.notify(text, level)
    else
      vim.api.nvim_echo({}, false, {})
      open_split(text, level)
    end
  end)
end

---@param text string
function M.error(text)
  M.show(text, vim.log.levels.ERROR)
end

return M
