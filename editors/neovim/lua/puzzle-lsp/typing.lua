---In a game, the server makes a typed symbol replace a cell.
---
---Neovim's own on-type formatting is new in 0.12, and drops an answer once the next key has come.
---Here the next key waits.
local M = {}

local cells = require('puzzle-lsp.cells')
local game = require('puzzle-lsp.game')
local mappings = require('puzzle-lsp.mappings')
local server = require('puzzle-lsp.server')

local FORMAT = vim.keycode("<Cmd>lua require('puzzle-lsp.typing').format()<CR>")

---Typing goes on at the next cell, however the cells are spaced.
---@param here puzzle-lsp.Cells
local function move_on(here)
  local cell = here.list[1]
  local following = cells.locate(here, { cell.place[1], cell.place[2] + 1 })
  vim.api.nvim_win_set_cursor(0, { cell.line + 1, following and following.start or cell.stop })
end

---Applies the server's edit for the symbol that has just been inserted.
function M.format()
  local buf, tick = vim.api.nvim_get_current_buf(), vim.b.changedtick
  local client = server.serving(buf)
  if not client then
    return
  end
  -- After `.` has repeated an insertion, the cursor is on the symbol and not behind it.
  local is_inserting = vim.fn.mode() ~= 'n'
  local line, column = vim.fn.line('.'), vim.fn.col('.') - (is_inserting and 1 or 0)
  local text = vim.fn.getline(line)
  local edits = server.request_sync(client, 'textDocument/onTypeFormatting', {
    textDocument = vim.lsp.util.make_text_document_params(buf),
    position = {
      line = line - 1,
      character = vim.str_utfindex(text, client.offset_encoding, column, false),
    },
    ch = text:sub(column, column),
    options = vim.lsp.util.make_formatting_params().options,
  }, buf)
  if not edits then
    return
  end
  -- The user may have turned Neovim's own on, which can get there first.
  if vim.b[buf].changedtick == tick then
    vim.lsp.util.apply_text_edits(edits, buf, client.offset_encoding)
  end
  vim.fn.cursor(line, column)
  local here = is_inserting and cells.at_cursor()
  if here then
    move_on(here)
  end
end

---@param symbol string
function M.type(symbol)
  vim.api.nvim_feedkeys(symbol .. FORMAT, 'in', false)
end

---@param buf integer
---@param group integer
function M.follow(buf, group)
  vim.api.nvim_create_autocmd('InsertCharPre', {
    group = group,
    buffer = buf,
    callback = function()
      if mappings.are_on() and vim.v.char:match('^[!-~]$') and game.may_be_in(buf) then
        vim.api.nvim_feedkeys(FORMAT, 'in', false)
      end
    end,
  })
end

return M
