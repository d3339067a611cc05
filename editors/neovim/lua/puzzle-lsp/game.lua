---Follows the game under the cursor.
local M = {}

local cells = require('puzzle-lsp.cells')
local finish = require('puzzle-lsp.finish')
local hint = require('puzzle-lsp.hint')
local server = require('puzzle-lsp.server')

---Only the server knows a game. This spares other files the question.
---@param buf integer
---@return boolean
function M.may_be_in(buf)
  return vim.api.nvim_buf_call(buf, function()
    return vim.fn.search([[\c//\s*@game]], 'nw') ~= 0
  end)
end

---@param client vim.lsp.Client
---@return table
local function at_cursor(client)
  local params = vim.lsp.util.make_position_params(0, client.offset_encoding)
  return vim.tbl_extend('error', params, { svg = false })
end

---@param client vim.lsp.Client
---@return puzzle-lsp.Preview?
function M.preview_now(client)
  return (server.request_sync(client, 'puzzleLsp/preview', at_cursor(client), 0))
end

---@return boolean
function M.at_cursor()
  local buf = vim.api.nvim_get_current_buf()
  local client = M.may_be_in(buf) and server.serving(buf)
  local preview = client and M.preview_now(client)
  return preview and preview.game ~= nil or false
end

---Draws the hint that the server has just been asked for.
---@param client vim.lsp.Client
---@param is_step boolean Whether one step was asked for.
---@return boolean explained Whether its text is on show, so that no message is needed.
function M.show_hint(client, is_step)
  local preview = M.preview_now(client)
  if not (preview and preview.hint) then
    hint.clear()
    return false
  end
  local with_text = is_step or preview.game ~= nil
  hint.show(client, vim.api.nvim_get_current_buf(), preview, with_text)
  return with_text
end

---Takes away an outdated hint, and shows the finish once the game is solved.
---@param client vim.lsp.Client
---@param buf integer
function M.refresh(client, buf)
  hint.shown(buf)
  finish.clear(buf)
  if vim.api.nvim_get_current_buf() ~= buf or not M.may_be_in(buf) then
    return
  end
  local tick = vim.b[buf].changedtick
  server.request(client, 'puzzleLsp/preview', at_cursor(client), function(_, preview)
    if vim.api.nvim_get_current_buf() ~= buf or vim.b[buf].changedtick ~= tick then
      return
    end
    local game = preview and preview.game
    local board = game and game.solved and cells.of_board(client, buf, preview)
    if board then
      finish.show(board, vim.b[buf].puzzle_lsp_unsolved)
    end
    vim.b[buf].puzzle_lsp_unsolved = game ~= nil and not game.solved
  end, buf)
end

return M
